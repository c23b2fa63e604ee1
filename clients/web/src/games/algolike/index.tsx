import { GameKind } from "@pb/game";
import english from "../../../../../docs/rules/algolike.md";
import japanese from "../../../../../docs/rules/algolike.ja.md";
import { NumberFace } from "../../art/number";
import { listOf, t } from "../../language";
import type { Game } from "../game";
import { AlgolikeTable } from "./table";

export const algolike: Game = {
  kind: GameKind.ALGOLIKE,
  slug: "algolike",
  title: () => t("Algolike", "アルゴライク"),
  blurb: () =>
    t(
      "Twelve cards, always in order. Work out your opponent’s numbers before they work out yours.",
      "12枚のカードは、いつも小さい順。並びから推理して、相手の数字を先にすべて当てよう。",
    ),
  rules: () => t(english, japanese),
  Cover: () => (
    <div class="cover">
      <NumberFace number={3} faceUp />
      <NumberFace number={undefined} faceUp={false} />
      <NumberFace number={8} faceUp />
    </div>
  ),
  Table: AlgolikeTable,

  beats({ events, view }, before) {
    const attack = events.findIndex(
      ({ detail }) => detail.case === "algolike" && detail.value.event.case === "attacked",
    );
    const event = events[attack];
    if (!event || !before) return [{ view, events, ms: 500 }];
    // The question is asked over the old position, and answered over the new.
    return [
      { view: before, events: [], cue: event, ms: before.seats[view.seat ?? -1]?.toAct ? 500 : 1500 },
      { view, events: events.slice(0, attack + 1), ms: 1400 },
      { view, events: events.slice(attack + 1), ms: 0 },
    ];
  },

  describe(detail, names) {
    if (detail.case !== "algolike") return;
    const { event } = detail.value;
    if (!event.case) return;
    const who = names.who(event.value.seat);
    if (event.case === "dealt") {
      const cards = listOf(event.value.numbers.map(String)) || t("two cards", "カード2枚");
      return { text: t(`${who} got ${cards}.`, `${who}に${cards}が配られました。`) };
    }
    if (event.case === "drew") {
      const card = event.value.number ?? t("a card", "カード");
      return { text: t(`${who} drew ${card}.`, `${who}が${card}を引きました。`) };
    }
    const { seat, target, guess, hit, shown } = event.value;
    const whose = names.whose(1 - seat);
    const card = t(
      ["lowest", "2nd lowest", "3rd lowest"][target] ?? `${target + 1}th lowest`,
      `小さい方から${target + 1}枚目`,
    );
    const answer = hit
      ? t("Yes!", "イエス！")
      : t(`No. The attacker, ${shown}, turned face up.`, `ノー。アタックに使った${shown}が表になりました。`);
    return {
      text: t(
        `${who} guessed ${guess} for ${whose} ${card} card. ${answer}`,
        `${who}が${whose}${card}を「${guess}」と宣言。${answer}`,
      ),
    };
  },
};
