import type { BirdheadView } from "@pb/birdhead";
import type { View } from "@pb/game";
import { t } from "../language";
import type { Course } from "./course";

const when = (holds: (table: BirdheadView) => boolean) => (view: View) =>
  view.table.case === "birdhead" && holds(view.table.value);

export const birdheadCourse: Course = {
  seed: 4n,
  bots: ["random"],
  lessons: {
    goal: {
      text: () =>
        t(
          "Only your last card counts: the highest last card loses the round. Get rid of high cards, and keep a low one.",
          "大事なのは最後の1枚。それがいちばん大きい人の負けです。大きいカードを手放し、小さいカードを残しましょう。",
        ),
    },
    lead: {
      fits: when(({ toMatch }) => toMatch.length === 0),
      text: () =>
        t(
          "You lead: tap one to three cards of one rank, then Play. The star ★ suggests a move.",
          "あなたのリードです。同じ数字を1〜3枚タップして「出す」を押します。★はおすすめの手です。",
        ),
    },
    match: {
      fits: when(({ toMatch }) => toMatch.length > 0),
      text: () =>
        t(
          "To match, play as many cards as the highest play, each as high or higher. That sheds high cards.",
          "場の最強と同じ枚数で、同じか大きい数字を出しましょう。大きいカードを手放すチャンスです。",
        ),
    },
    discard: {
      fits: when(({ tricks }) => tricks.some(({ plays }) => plays.some(({ discard }) => discard))),
      text: () =>
        t(
          "Whoever does not match discards their lowest cards: the very ones that they wanted to keep.",
          "場の最強以上を出さない人は、いちばん小さいカードを捨てます。残したいカードを失うわけです。",
        ),
    },
    trick: {
      fits: when(({ tricks }) => tricks.length > 2),
      text: () =>
        t(
          "The highest play takes the trick. That scores nothing, but its player leads next, and may lead anything.",
          "最強を出した人がトリックを取ります。点にはなりませんが、次に好きなカードでリードできます。",
        ),
    },
    ending: {
      fits: when(({ hand }) => hand.length <= 3),
      text: () =>
        t(
          "The round ends when everybody has one card left. Make yours a low one.",
          "全員の手札が1枚になるとラウンド終了です。小さいカードを残しましょう。",
        ),
    },
    score: {
      fits: when(({ round }) => round > 1),
      text: () =>
        t(
          "The loser took their last card as minus points. When somebody reaches 22, the fewest points win.",
          "負けた人は、最後の1枚の数字がマイナス点に。誰かが22点に達したら終了で、最も少ない人の勝ちです。",
        ),
    },
  },
};
