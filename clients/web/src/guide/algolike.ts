import type { AlgolikeView } from "@pb/algolike";
import type { View } from "@pb/game";
import { t } from "../language";
import type { Course } from "./course";

const when = (holds: (table: AlgolikeView) => boolean) => (view: View) =>
  view.table.case === "algolike" && holds(view.table.value);

const hasGuessed = (hit: boolean) => when(({ history }) => history.some((one) => one.seat === 0 && one.hit === hit));

export const algolikeCourse: Course = {
  seed: 21n,
  bots: ["random"],
  lessons: {
    goal: {
      text: () =>
        t(
          "There is one card of each number from 0 to 11. Name all your opponent’s hidden numbers before they name yours.",
          "カードは0〜11が1枚ずつ。自分の数字を当てられる前に、相手の伏せた数字を全部当てましょう。",
        ),
    },
    order: {
      text: () =>
        t(
          "Hands are always sorted. Your opponent sits across from you, so their lowest card is on your right.",
          "手札はいつも小さい順に並びます。相手は向かい側なので、いちばん小さいカードは右端です。",
        ),
    },
    guess: {
      text: () =>
        t(
          "Tap a hidden card of theirs, then name its number. The star ★ suggests a good guess.",
          "相手の裏向きカードをタップして、数字を宣言しましょう。★はおすすめの手です。",
        ),
    },
    hit: {
      fits: hasGuessed(true),
      text: () =>
        t(
          "A right guess turns their card face up. The card that you drew joins your hand and stays secret.",
          "当たると相手のカードが表になります。引いたカードは、伏せたまま手札に入ります。",
        ),
    },
    miss: {
      fits: hasGuessed(false),
      text: () =>
        t(
          "A wrong guess costs you: the card that you drew joins your hand face up, as a clue for them.",
          "外れると、引いたカードが表向きで手札に入り、相手のヒントになってしまいます。",
        ),
    },
    deduce: {
      fits: when(({ history }) => history.length > 1),
      text: () =>
        t(
          "Narrow it down: a hidden card lies between its neighbours, and is no number that you can see.",
          "絞り込みましょう。伏せたカードは両どなりの間の数で、見えている数字ではありません。",
        ),
    },
    stake: {
      fits: when(({ cardDrawn }) => !cardDrawn),
      text: () =>
        t(
          "The deck is empty, so you stake a hidden card of your own. A wrong guess turns it face up.",
          "山札がなくなったので、自分の裏向きカードを賭けます。外れるとそのカードが表になります。",
        ),
    },
  },
};
