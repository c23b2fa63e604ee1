import type * as en from "../en";

export const algolike: typeof en.algolike = {
  cardByPosition: (at) => `小さい方から${at}枚目`,
  faceUp: "表向き",
  ruledOut: (missed) => `${missed.join("、")}ではない`,
  stakeFirst: "先に、賭ける自分のカードを選んでください。",
  aboutLetter: "ログでは、カードをこの文字で呼びます。",
  aboutWrongGuesses: "このカードで外れた数字が、ここに並びます。",
  aboutOrder: "手札は、裏向きのカードも含めて数字の順に並んでいます。",
  askStake: "山札がありません。賭ける自分の裏向きカードを選んでください。",
  askTarget: "相手の裏向きカードを選んでください。",
  nameItsNumber: "数字を宣言してください。",
  highLow: "大 ← 小",
  aboutDeck: "山札：残っている間は、手番の最初にここから1枚引きます。",
  deck: "山札 ",
  aboutDrawnCard: "この手番に引いたカードです。手札に加わり、宣言が外れると表向きになります。",
  drawnCard: "引いたカード",
  lowHigh: "小 → 大",
  guessCall: (guess) => `「${guess}」ですか？`,
  yes: "イエス！",
  no: "ノー！",
};
