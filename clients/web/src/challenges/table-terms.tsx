import { create } from "@bufbuild/protobuf";
import type { View } from "@pb/game";
import { ClockSchema } from "@pb/game_service";
import type { Game } from "../games/game";
import { t } from "../language";
import { termsOf } from "./terms";

/** The terms of a game that waits for an invite, as they are for one of its seats. */
export function TableTerms({ game, view, seat }: { game: Game; view: View; seat: number | undefined }) {
  const { perDecision, seats } = view;
  const clock = perDecision && create(ClockSchema, { perDecision, reserve: seats[0]?.reserve });
  const terms = { ...view, clock, seatsKnown: true, seats: seats.map((_, at) => ({ own: at === seat })) };
  return (
    <>
      <div class="row terms">
        {termsOf(terms, game).map((term) => (
          <span class="badge">{term}</span>
        ))}
      </div>
      {clock && <p class="muted">{t().challenges.aboutClock}</p>}
    </>
  );
}
