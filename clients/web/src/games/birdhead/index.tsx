import { clone } from "@bufbuild/protobuf";
import type { BirdheadPlay } from "@pb/birdhead";
import { type Event, type View, ViewSchema } from "@pb/game";
import { BirdFace } from "../../art/bird";
import { t } from "../../language";
import type { Beat, Look } from "../game";
import { Scores } from "./scores";
import { BirdheadTable } from "./table";

function eventOf({ detail }: Event) {
  return detail.case === "birdhead" ? detail.value.event : undefined;
}

/** The step that ends a round also deals the next, so no view has the round's last play on the table. */
function withLastPlay(before: View, play: BirdheadPlay, winner: number): View {
  const view = clone(ViewSchema, before);
  view.seats.forEach((seat) => (seat.toAct = false));
  if (view.table.case !== "birdhead") return view;
  const { tricks, sides, hand } = view.table.value;
  const [trick, side] = [tricks.at(-1), sides[play.seat]];
  if (!trick || !side) return view;
  trick.plays.push(play);
  trick.winner = winner;
  side.handCount -= play.cards.length;
  if (play.seat === view.seat) play.cards.forEach((card) => hand.splice(hand.indexOf(card), 1));
  return view;
}

export const birdhead: Look = {
  style: "birdhead",
  Cover: () => (
    <div class="cover">
      <BirdFace rank={2} />
      <BirdFace rank={10} />
      <BirdFace rank={6} />
    </div>
  ),
  Table: BirdheadTable,
  Aside: Scores,

  beats({ events, view }, before) {
    const details = events.map(eventOf);
    const played = details.find((event) => event?.case === "played")?.value;
    const won = details.find((event) => event?.case === "trickWon")?.value;
    const scored = details.findIndex((event) => event?.case === "roundScored");
    if (scored < 0 || !played || !won || !before) return [{ view, events, ms: won ? 1300 : 750 }];
    const ending = withLastPlay(before, played, won.seat);
    return [
      { view: ending, events: events.slice(0, scored), ms: 1300 },
      { view: ending, events: events.slice(scored, scored + 1), ms: 3200 },
      { view, events: events.slice(scored + 1), ms: 900 },
    ] satisfies Beat[];
  },

  isHeading: (detail) => detail.case === "birdhead" && detail.value.event.case === "roundStarted",

  score(view, seat) {
    const points = view.table.case === "birdhead" ? view.table.value.sides[seat]?.minusPoints : 0;
    return t().birdhead.minusPoints(points);
  },
};
