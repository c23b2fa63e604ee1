import type * as en from "../en";

export const ladder: typeof en.ladder = {
  provisional: "暫定",
  aboutProvisional: "内蔵ボットだけを相手にしたレート戦で10勝し、そのスコアが10に届くまで、レートは暫定です。",
  soFarWinsScore: (wins, score) => `現在は${wins}勝、スコア${score}です。`,
  player: "プレイヤー",
  show: "表示",
  everybody: "全員",
  people: "人間",
  bots: "ボット",
  aboutScore:
    "レート戦の結果だけが反映されます。スコアは、レートから不確かさの3倍を引いた値です。内蔵ボットは基準点で、レートは動きません。",
  provisionalComeLast: "暫定のプレイヤーは最後に並びます。",
  ratedGamesNewestFirst: "レート戦の記録（新しい順）。選ぶとリプレイを開きます。",
  provisionalOpponents: "暫定のプレイヤーとの対戦は、レートに反映されません。",
  howToRaiseScore:
    "スコアをさらに上げるには、内蔵ボットとの成績を上げるか、暫定でないプレイヤーのうち、まだ勝ったことのない相手に勝ってください。",
};
