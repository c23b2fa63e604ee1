import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Challenge, ChallengeStatus, type CreateChallengeRequestSchema } from "@pb/challenge_service";
import { signal } from "@preact/signals";
import { requestId } from "../api/attempts";
import { challengeApi } from "../api/client";
import { hasReason } from "../api/errors";
import { onInboxItem } from "../api/inbox";
import { resending, retrying } from "../api/retry";
import { storedForTab } from "../stored";
import type { Access } from "../table/follow";
import { bringToTable, offerTable } from "./ready";

export interface Known {
  challenge: Challenge;
  /** Stands for a guest in the challenge; empty for a player. */
  token: string;
}

type Request = MessageInitShape<typeof CreateChallengeRequestSchema>;

/** The challenges that this tab has seen open, or has waited for. */
export const challenges = signal<Known[]>([]);

/** The open challenges that were made or accepted in this tab, by id, each with its token. */
const awaited = storedForTab<Record<string, string>>("awaited", {});

export const isOpen = ({ status }: Challenge) => status === ChallengeStatus.OPEN;

/** It only grows, which tells the later of two copies that came by different ways. */
function progress(challenge: Challenge): number {
  return isOpen(challenge) ? challenge.seats.filter(({ accepted }) => accepted).length : Infinity;
}

function stopAwaiting(id: string): void {
  awaited.value = Object.fromEntries(Object.entries(awaited.peek()).filter(([other]) => other !== id));
}

function learn(news: Challenge | undefined, token: string): void {
  if (!news) return;
  const old = challenges.peek().find((known) => known.challenge.id === news.id);
  const isAwaited = news.id in awaited.peek();
  if (!old && !isAwaited && !isOpen(news)) return;
  const challenge = old && progress(old.challenge) > progress(news) ? old.challenge : news;
  const next = { challenge, token };
  challenges.value = old
    ? challenges.peek().map((known) => (known === old ? next : known))
    : [...challenges.peek(), next];
  if (isOpen(challenge)) return;
  if (isAwaited) stopAwaiting(challenge.id);
  if (challenge.status !== ChallengeStatus.STARTED) return;
  if (isAwaited) bringToTable(challenge);
  else if (old && isOpen(old.challenge)) offerTable(challenge);
}

function forget(id: string): void {
  stopAwaiting(id);
  challenges.value = challenges.peek().filter(({ challenge }) => challenge.id !== id);
}

/** A guest may have no inbox, and so asks until the challenge is over. */
async function followAsGuest(challengeId: string, token: string): Promise<void> {
  try {
    for (let wait = false; challengeId in awaited.peek(); wait = true) {
      const request = { challengeId, token, wait };
      learn((await retrying(() => challengeApi.getChallenge(request, { timeoutMs: 45_000 }))).challenge, token);
    }
  } catch {
    forget(challengeId);
  }
}

function expect(id: string, token: string): void {
  if (id in awaited.peek()) return;
  awaited.value = { ...awaited.peek(), [id]: token };
  if (token) void followAsGuest(id, token);
}

function expectGameOf(challenge: Challenge | undefined, token: string): void {
  if (challenge) expect(challenge.id, token);
  learn(challenge, token);
}

export async function createChallenge(terms: Request, left: AbortSignal): Promise<void> {
  const request = { ...terms, requestId: requestId() } as Request;
  const { challenge, token } = await resending((options) => challengeApi.createChallenge(request, options), left);
  expectGameOf(challenge, token);
}

export async function rematch(access: Access, isGuest: boolean, deck: Request["deck"], left: AbortSignal) {
  const request = { ...access, deck, requestId: requestId() };
  const { challenge } = await resending((options) => challengeApi.rematch(request, options), left);
  expectGameOf(challenge, isGuest ? access.token : "");
}

type Call = Parameters<typeof resending<{ challenge?: Challenge }>>[0];

async function answer({ challenge: { id }, token }: Known, call: Call): Promise<Challenge | undefined> {
  try {
    return (await resending(call)).challenge;
  } catch (error) {
    if (hasReason(error, "NO_SUCH_CHALLENGE")) forget(id);
    if (hasReason(error, "CHALLENGE_OVER")) {
      learn(
        (await resending((options) => challengeApi.getChallenge({ challengeId: id, token }, options))).challenge,
        token,
      );
    }
    throw error;
  }
}

const address = ({ challenge, token }: Known) => ({ challengeId: challenge.id, token });

export async function accept(known: Known, deck: Request["deck"]): Promise<void> {
  const request = { ...address(known), deck };
  expect(request.challengeId, known.token);
  learn(await answer(known, (options) => challengeApi.acceptChallenge(request, options)), known.token);
}

export async function decline(known: Known, reason: string): Promise<void> {
  const request = { ...address(known), reason };
  learn(await answer(known, (options) => challengeApi.declineChallenge(request, options)), known.token);
}

export async function withdraw(known: Known): Promise<void> {
  learn(await answer(known, (options) => challengeApi.withdrawChallenge(address(known), options)), known.token);
}

onInboxItem((item, token) => item.case === "challenge" && learn(item.value, token));

for (const [id, token] of Object.entries(awaited.peek())) if (token) void followAsGuest(id, token);
