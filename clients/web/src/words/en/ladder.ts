export const ladder = {
  provisional: "provisional",
  aboutProvisional:
    "A rating is provisional until its player has 10 wins, and a score of 10, in rated games against built-in bots alone.",
  soFarWinsScore: (wins: number, score: string | undefined) => ` So far: wins ${wins}, score ${score}.`,
  player: "Player",
  show: "Show",
  everybody: "Everybody",
  people: "People",
  bots: "Bots",
  aboutScore:
    "Only rated games count. The score is the rating less three times its uncertainty. Built-in bots are fixed points that never move.",
  provisionalComeLast: " Provisional players are listed last.",
  ratedGamesNewestFirst: "Rated games, newest first. Each opens its replay.",
  provisionalOpponents: "A game against provisional players does not count.",
  howToRaiseScore:
    "To raise your score, do better against built-in bots, or beat an established player for the first time.",
};
