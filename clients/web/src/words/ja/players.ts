import type * as en from "../en";

export const players: typeof en.players = {
  online: "オンライン",
  offline: "オフライン",
  playersYouHaveBlocked: "ブロック中のプレイヤー",
  unblock: "ブロックを解除",
  block: "ブロック",
  isBlocked: "この相手からの対戦と再戦の申し込みは届きません。",
  aboutBlock: "この相手からの申し込みを止めます。",
  theyTakeNoChallenges: "今は対戦の申し込みを受け付けていません。",
  challengeWhenOnline: "オンラインのときに対戦を申し込めます。",
  challengeToTitle: (title) => `${title}で挑戦`,
  linkToThisPage: "このページのリンク",
  ratings: "レーティング",
  gamesOpenToSpectators: "観戦できるゲーム",
};
