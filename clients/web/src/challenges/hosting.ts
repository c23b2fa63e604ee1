import { GameStatus } from "@pb/game";
import { SeatAccessSchema } from "@pb/game_service";
import { create } from "@bufbuild/protobuf";
import { awaitsNewKey } from "../api/account";
import { seatApi } from "../api/client";
import { IN_TIME, sleep } from "../api/retry";
import type { HeldSeat } from "../api/seats";
import { lookAgainMs } from "../api/tabs";
import { storedForTab } from "../stored";
import { dismissed, offerTable, withdrawTable } from "./ready";

const REMEMBERED = 20;

/** The games that this tab left while they waited for a friend. Their clocks start without the host. */
const unattended = storedForTab<Pick<HeldSeat, "gameId" | "seat" | "token">[]>("unattended", []);

export function attend(gameId: string): void {
  unattended.value = unattended.peek().filter((held) => held.gameId !== gameId);
}

/** Has a notice say, on any page, when this game starts. */
export function leaveUnattended({ gameId, seat, token }: HeldSeat): void {
  attend(gameId);
  unattended.value = [{ gameId, seat, token }, ...unattended.peek()].slice(0, REMEMBERED);
}

async function look(): Promise<void> {
  const games = unattended.peek();
  if (games.length === 0 || awaitsNewKey()) return;
  const answers = (await seatApi.checkGames({ games }, IN_TIME)).games;
  games.forEach((held, at) => {
    const [{ gameId, seat, token }, game] = [held, answers[at]?.game];
    if (!game || game.result || dismissed.peek().includes(gameId)) {
      attend(gameId);
      withdrawTable(gameId);
    } else if (game.status !== GameStatus.WAITING && unattended.peek().includes(held)) {
      const access = [create(SeatAccessSchema, { seat, access: { case: "token", value: token } })];
      offerTable({ gameId, kind: game.kind, access });
    }
  });
}

async function keepLooking(): Promise<never> {
  for (;;) {
    await sleep(lookAgainMs());
    await look().catch(() => {});
  }
}

void keepLooking();
