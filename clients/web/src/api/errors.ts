import { BinaryReader } from "@bufbuild/protobuf/wire";
import { type Code, ConnectError } from "@connectrpc/connect";
import { t } from "../language";
import { player } from "./identity";
import { isOutage } from "./retry";

export function hasCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof ConnectError && codes.includes(error.code);
}

/** The values of a field of text or of messages. */
function fieldOf(message: Uint8Array, wanted: number): Uint8Array[] {
  const [reader, values] = [new BinaryReader(message), [] as Uint8Array[]];
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (field === wanted) values.push(reader.bytes());
    else reader.skip(wireType);
  }
  return values;
}

const textOf = (message: Uint8Array, field: number) => new TextDecoder().decode(fieldOf(message, field)[0]);

/** Reads the server's google.rpc.ErrorInfo, whose field 1 is the reason and whose field 3 is a map. */
function refusalOf(error: unknown) {
  const details = error instanceof ConnectError ? error.details : [];
  const [info = new Uint8Array()] = details.flatMap((detail) =>
    "type" in detail && detail.type === "google.rpc.ErrorInfo" ? [detail.value] : [],
  );
  const metadata = new Map(fieldOf(info, 3).map((entry) => [textOf(entry, 1), textOf(entry, 2)]));
  return { reason: textOf(info, 1), cause: metadata.get("cause") ?? "", subject: metadata.get("subject") ?? "" };
}

export function hasReason(error: unknown, reason: string): boolean {
  return refusalOf(error).reason === reason;
}

/** The name or the limit that a refusal concerns. */
export function subjectOf(error: unknown): string {
  return refusalOf(error).subject;
}

/** A sentence for the player, and never the server's own. */
export function explain(error: unknown): string {
  if (!(error instanceof ConnectError)) return error instanceof Error ? error.message : String(error);
  if (isOutage(error)) return t().reasons.DATABASE_UNAVAILABLE;
  const { reason, cause, subject } = refusalOf(error);
  const causes: Record<string, (subject: string) => string> = t().causes;
  const reasons: Record<string, string> = t().reasons;
  return causes[cause]?.(subject) ?? reasons[reason] ?? t().reasons.INTERNAL;
}

const OPEN_TO_A_PLAYER = ["KEY_NEEDED", "CLOSED_TO_SPECTATORS", "REPLAY_NOT_OPEN", "WRONG_TOKEN"];

/** Whether a guest might get what was refused by signing in. */
export function wantsSignIn(error: unknown): boolean {
  const { reason, cause } = refusalOf(error);
  return !player.value && (OPEN_TO_A_PLAYER.includes(reason) || cause === "GUEST");
}
