import { GameStatus } from "@pb/game";
import type { GameSummary } from "@pb/game_service";
import type { GameProgress } from "@pb/seat_service";
import { useEffect, useMemo, useState } from "preact/hooks";
import { awaitsNewKey } from "../api/account";
import { inBatches, newestGames, seatApi } from "../api/client";
import { player } from "../api/identity";
import { onInboxItem } from "../api/inbox";
import { IN_TIME, sleep } from "../api/retry";
import { cancelTokens, heldSeats, markAsOver, seatsOf } from "../api/seats";
import { isInSight, lookAgainMs } from "../api/tabs";

interface Entry extends Partial<Pick<GameProgress, "found" | "game" | "version" | "toAct" | "deadline">> {
  gameId: string;
  /** A game of bots alone has none. */
  seat?: number;
  token: string;
}

export type OwnGame = Entry & { game: GameSummary };

const UNFINISHED = [GameStatus.WAITING, GameStatus.PLAYING, GameStatus.SUSPENDED];

/** An inbox does not tell of an invite or a game of bots that was made on another device. */
const LIST_AGAIN_MS = 30_000;

/** The games of this browser's tokens and of the player's key. They are polled, so they hold none of its connections. */
class OwnGames {
  private readonly entries = new Map<string, Entry>();

  get all(): OwnGame[] {
    return [...this.entries.values()].filter((entry): entry is OwnGame => !!entry.game && entry.found !== false);
  }

  has(gameId: string): boolean {
    return this.all.some((entry) => entry.gameId === gameId);
  }

  private add(entry: Entry): void {
    const key = `${entry.gameId}/${entry.seat}`;
    if (!this.entries.has(key)) this.entries.set(key, entry);
  }

  addHeld(): void {
    for (const { gameId, seat, token } of heldSeats.peek()) this.add({ gameId, seat, token });
    for (const { gameId, token } of cancelTokens.peek()) this.add({ gameId, token });
  }

  /** Adds all of the player's unfinished games, and this many finished ones. */
  async addListed(finished: number): Promise<void> {
    const listed = [
      ...(await newestGames(Infinity, { statuses: UNFINISHED, withKept: true })),
      ...(await newestGames(finished, { statuses: [GameStatus.FINISHED], withKept: true })),
    ];
    for (const game of listed) {
      const { gameId, access, seats } = game;
      for (const { seat, token } of seatsOf(gameId, access, 0)) this.add({ gameId, seat, token, game });
      if (seats.every(({ builtIn }) => builtIn)) this.add({ gameId, token: "", game });
    }
  }

  /** Asks after those that can still change, and gives the number of calls that it took. */
  async check(): Promise<number> {
    const batches = inBatches([...this.entries.values()].filter(({ found, game }) => found !== false && !game?.result));
    for (const batch of batches) {
      const games = batch.map(({ gameId, token, version }) => ({ gameId, token, version }));
      const answers = (await seatApi.checkGames({ games }, IN_TIME)).games;
      batch.forEach((entry, at) => {
        const { found, game, version, toAct, deadline } = answers[at] ?? {};
        Object.assign(entry, { found }, game && { game, version, toAct, deadline });
      });
    }
    markAsOver(this.all.flatMap(({ gameId, game }) => (game.result ? [gameId] : [])));
    return batches.length;
  }
}

/** Every unfinished game of the user's and at least `finished` others, kept up to date while the page is open. */
export function useOwnGames(finished: number): { games: OwnGame[]; error?: unknown } {
  const own = useMemo(() => new OwnGames(), [player.value?.id]);
  const [shown, show] = useState<{ games: OwnGame[]; error?: unknown }>({ games: [] });
  useEffect(() => {
    let [isOpen, listedAt] = [true, 0];
    const stopHearing = onInboxItem((item) => {
      if ((item.case === "game" || item.case === "result") && !own.has(item.value.gameId)) listedAt = 0;
    });
    const stopSeeing = isInSight.subscribe((isSeen) => isSeen && (listedAt = 0));
    const look = async () => {
      own.addHeld();
      if (player.peek() && (listedAt === 0 || (isInSight.peek() && Date.now() - listedAt > LIST_AGAIN_MS))) {
        listedAt = Date.now();
        await own.addListed(finished);
      }
      return own.check();
    };
    const follow = async () => {
      while (isOpen) {
        let [calls, error] = [0, undefined as unknown];
        try {
          // While a new key is on its way, the old one would be refused and make the player a guest.
          if (!awaitsNewKey()) calls = await look();
        } catch (failure) {
          [error, listedAt] = [failure, 0];
        }
        if (isOpen) show({ games: own.all, error });
        await sleep(lookAgainMs() * Math.max(1, calls));
      }
    };
    void follow();
    return () => {
      isOpen = false;
      stopHearing();
      stopSeeing();
    };
  }, [own, finished]);
  return shown;
}
