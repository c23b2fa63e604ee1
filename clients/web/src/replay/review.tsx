import type { ReviewedDecision } from "@pb/review_service";
import { useEffect, useState } from "preact/hooks";
import { allPages, reviewApi } from "../api/client";
import { retrying } from "../api/retry";
import type { Game } from "../games/game";
import { language, t } from "../language";
import type { Access } from "../table/follow";

const MOST_MISTAKES = 3;
/** A smaller loss of chances is not worth a player's time, however sure it is. */
const LEAST_LOSS = 0.02;

export interface Review {
  decisions: ReviewedDecision[];
  /** The few decisions that cost most, in the order of the game. */
  mistakes: ReviewedDecision[];
  /** From 0 to 1. */
  progress: number;
  error?: unknown;
}

export const points = (chance = 0): number => Math.round(chance * 100);

export function lossOf({ estimate }: ReviewedDecision): number {
  return points(estimate?.bestChance) - points(estimate?.playedChance);
}

function mistakesOf(decisions: ReviewedDecision[]): ReviewedDecision[] {
  return decisions
    .filter(({ estimate: e }) => e && e.bestChance - e.playedChance > Math.max(e.margin, LEAST_LOSS))
    .sort((a, b) => lossOf(b) - lossOf(a))
    .slice(0, MOST_MISTAKES)
    .sort((a, b) => a.version - b.version);
}

/** Grows page by page. A spectator, and a game that cannot be reviewed, have none. */
export function useReview(game: Game, access: Access, seat: number | undefined): Review | undefined {
  const [review, setReview] = useState<Review>({ decisions: [], mistakes: [], progress: 0 });
  const isPossible = game.hasSample && seat !== undefined;
  useEffect(() => {
    if (!isPossible) return;
    const left = new AbortController();
    const { signal } = left;
    let decisions: ReviewedDecision[] = [];
    allPages(async (pageToken) => {
      const request = { ...access, seat, pageToken, estimateAll: true };
      const page = await retrying(() => reviewApi.reviewGame(request, { signal }), signal);
      decisions = [...decisions, ...page.decisions];
      const progress = page.nextPageToken ? (decisions.at(-1)?.version ?? 0) / page.lastVersion : 1;
      setReview({ decisions, mistakes: mistakesOf(decisions), progress });
      return page;
    }).catch((error: unknown) => signal.aborted || setReview((last) => ({ ...last, error })));
    return () => left.abort();
  }, [seat, language.value]);
  return isPossible ? review : undefined;
}

export function Verdict({ mistake: { playedLabel, bestLabel, estimate } }: { mistake: ReviewedDecision }) {
  const [played, best] = [points(estimate?.playedChance), points(estimate?.bestChance)];
  return (
    <div class="verdict" role="status">
      <p>{t().replay.playedMove(playedLabel, played)}</p>
      <p class="better">{t().replay.betterMove(bestLabel, best)}</p>
    </div>
  );
}
