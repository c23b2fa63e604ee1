import type { GameKind } from "@pb/game";
import type { RatedGame } from "@pb/ladder_service";
import type { GameRating } from "@pb/profile_service";
import { ladderApi, profileApi } from "../api/client";
import { t } from "../language";
import { useLive } from "../ui/hooks";
import { whatEstablishes } from "./provisional";

function changeName(before = 0, after = 0): string {
  const change = (after - before).toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return `${before.toFixed(1)} → ${after.toFixed(1)} (${change})`;
}

/** What holds the score back, if anything does. */
function advice({ before, after }: RatedGame, { provisional, proof }: GameRating): string | undefined {
  if (provisional) return whatEstablishes(proof);
  if (!before || !after || !proof) return undefined;
  if (after.mean === before.mean) {
    return t().ladder.provisionalOpponents;
  }
  // A player who has met only built-in bots is always at their ceiling, and needs no telling.
  if (after.score > proof.ceiling - 0.05 && after.mean !== proof.rating?.mean) {
    return t().ladder.howToRaiseScore;
  }
}

/** Appears when the result has been counted, a moment after the game's end. */
export function RatingChange({ gameId, kind, playerId }: { gameId: string; kind: GameKind; playerId: string }) {
  const { value } = useLive(
    async () => {
      const [counted] = (await ladderApi.listRatedGames({ playerId, gameId })).games;
      if (!counted) return {};
      const { profile } = await profileApi.getProfile({ player: { case: "playerId", value: playerId } });
      return { counted, standing: profile?.ratings.find((rating) => rating.kind === kind) };
    },
    [],
    ({ counted }) => counted !== undefined,
  );
  if (!value?.counted) return null;
  const { before, after } = value.counted;
  const words = value.standing && advice(value.counted, value.standing);
  return (
    <p class="rating-change" role="status">
      <span>{`${t().common.score} ${changeName(before?.score, after?.score)}`}</span>
      <span>{`${t().common.rating} ${changeName(before?.mean, after?.mean)}`}</span>
      {words && <small>{words}</small>}
    </p>
  );
}
