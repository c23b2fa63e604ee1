import { clone } from "@bufbuild/protobuf";
import type { BirdheadPlay } from "@pb/birdhead";
import { type Event, GameKind, type View, ViewSchema } from "@pb/game";
import english from "../../../../../docs/rules/birdhead.md";
import japanese from "../../../../../docs/rules/birdhead.ja.md";
import { BirdFace } from "../../art/bird";
import { listOf, t } from "../../language";
import type { Beat, Game } from "../game";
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

export const birdhead: Game = {
  kind: GameKind.BIRDHEAD,
  slug: "birdhead",
  title: () => t("BirdHead", "バードヘッド"),
  blurb: () =>
    t(
      "High cards take the tricks, but whoever is left holding the highest last card pays for it.",
      "大きい数字でトリックを取ろう。ただし、最後の1枚がいちばん大きい人はマイナス点。",
    ),
  rules: () => t(english, japanese),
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

  describe(detail, names) {
    if (detail.case !== "birdhead") return;
    const { event } = detail.value;
    switch (event.case) {
      case "roundStarted":
        return { text: t(`Round ${event.value.round}`, `第${event.value.round}ラウンド`), heading: true };
      case "handDealt": {
        const [who, cards] = [names.who(event.value.seat), event.value.cards.join(" ")];
        return { text: t(`${who} got ${cards}.`, `${who}の手札は ${cards} です。`) };
      }
      case "played": {
        const [who, cards] = [names.who(event.value.seat), event.value.cards.join(" ")];
        if (event.value.discard) return { text: t(`${who} discarded ${cards}.`, `${who}が ${cards} を捨てました。`) };
        return { text: t(`${who} played ${cards}.`, `${who}が ${cards} を出しました。`) };
      }
      case "trickWon": {
        const who = names.who(event.value.seat);
        return { text: t(`${who} took the trick.`, `${who}がトリックを取りました。`) };
      }
      case "roundScored": {
        const { lastCards, losers } = event.value;
        const cards = listOf(lastCards.map((card, seat) => `${names.who(seat)} ${card}`));
        const [who, points] = [listOf(losers.map((seat) => names.who(seat))), lastCards[losers[0] ?? 0]];
        return {
          text: t(
            `Last cards: ${cards}. ${who} took ${points} minus points.`,
            `最後の1枚は、${cards}。${who}にマイナス${points}点です。`,
          ),
        };
      }
    }
  },

  score(view, seat) {
    const points = view.table.case === "birdhead" ? view.table.value.sides[seat]?.minusPoints : 0;
    return t(`${points} minus points`, `マイナス${points}点`);
  },
};
