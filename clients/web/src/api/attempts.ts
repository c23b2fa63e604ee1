import { Code } from "@connectrpc/connect";
import { stored } from "../stored";
import { hasCode, hasReason } from "./errors";

/** `crypto.randomUUID` is missing on plain HTTP, as when a phone plays over the home network. */
export function requestId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether the request is known not to have landed. A limit on calls says nothing of an earlier try. */
export function isRefusal(error: unknown): boolean {
  const { InvalidArgument, Unauthenticated, NotFound, AlreadyExists, Aborted } = Code;
  return (
    hasCode(error, InvalidArgument, Unauthenticated, NotFound, AlreadyExists, Aborted) || hasReason(error, "TOO_LARGE")
  );
}

/** The server knows a request's id for this long. */
const DAY_MS = 86_400_000;

/** The requests that may have landed, though no answer has said so. */
const attempts = stored<{ what: string; id: string; since: number }[]>("attempts", []);

const recent = () => attempts.value.filter(({ since }) => Date.now() - since < DAY_MS);
const find = (what: unknown[]) => recent().find((attempt) => attempt.what === JSON.stringify(what));

export function isUnanswered(what: unknown[]): boolean {
  return find(what) !== undefined;
}

/** Gives `call` the same id for the same `what` until it is answered, also after a reload or a second press. */
export async function withSameId<T>(what: unknown[], call: (requestId: string) => Promise<T>): Promise<T> {
  const attempt = find(what) ?? { what: JSON.stringify(what), id: requestId(), since: Date.now() };
  const others = () => recent().filter(({ id }) => id !== attempt.id);
  attempts.value = [...others(), attempt];
  try {
    const answer = await call(attempt.id);
    attempts.value = others();
    return answer;
  } catch (error) {
    if (isRefusal(error)) attempts.value = others();
    throw error;
  }
}
