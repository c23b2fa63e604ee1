export const guide = {
  algolikeGoal:
    "There is one card of each number from 0 to 11. Name all your opponent’s hidden numbers before they name yours.",
  algolikeOrder: "Hands are always sorted. Your opponent sits across from you, so their lowest card is on your right.",
  algolikeGuess: "Tap a hidden card of theirs, then name its number. The star ★ suggests a good guess.",
  algolikeHit: "A right guess turns their card face up. The card that you drew joins your hand and stays secret.",
  algolikeMiss: "A wrong guess costs you: the card that you drew joins your hand face up, as a clue for them.",
  algolikeDeduce: "Narrow it down: a hidden card lies between its neighbours, and is no number that you can see.",
  algolikeStake: "The deck is empty, so you stake a hidden card of your own. A wrong guess turns it face up.",
  birdheadGoal:
    "Only your last card counts: the highest last card loses the round. Get rid of high cards, and keep a low one.",
  birdheadLead:
    "You lead, which means that you play first: tap one to three cards of one rank, then Play. The star ★ suggests a move.",
  birdheadMatch:
    "To match, play as many cards as the highest play, each as high or higher. You may mix ranks. That sheds high cards.",
  birdheadDiscard:
    "Whoever does not match must play their lowest cards as a discard: the very ones that they wanted to keep.",
  birdheadTrick:
    "One play each makes a trick, and the highest takes it. That scores nothing, but its player leads next.",
  birdheadEnding: "The round ends when everybody has one card left. Make yours a low one.",
  birdheadScore: "The loser took their last card as minus points. When somebody reaches 22, the fewest points win.",
  duelGoal: "Your attacks put cards into your opponent’s X zone. Six there, and you win. To begin, follow the star ★.",
  duelEnergy: "Your S zone is your energy. A card’s cost is at its top left: you pay by spinning (turning) S cards.",
  duelTactics:
    "A tactics card works once, then stays in your S zone as energy. That is worth it even if its effect finds no target.",
  duelSummon: "Tap a glowing fighter in your hand and summon it. It goes to your F zone, where fighters fight.",
  duelSick: "A new fighter is “sick”: it can attack from your next turn, when your spun cards are ready again too.",
  duelRetreat: "Each turn, one fighter may retreat to your S zone. It attacks no more, but pays for bigger cards.",
  duelAttack: "Attack! Tap a glowing fighter, then a card of their S zone. Each hit puts a card into their X zone.",
  duelBattle:
    "A fighter that attacks is spun, and spun fighters can be attacked. In a battle, the lower power is destroyed.",
  duelGuard: "You are attacked. A fighter with a shield can guard: it spins, and fights in the target’s place.",
  duelDestroyed: "A fighter that lost a battle need not be wasted: it may retreat to your S zone as energy.",
  duelXSkill:
    "Damage is also fuel: a player may turn X cards face up to use their first energy’s X-skill. Some skills heal.",
  duelLimit: "Your S zone holds 10 energy at most. A tactics card that takes it past 10 costs you a damage.",
  guidedGames: "Guided games",
  offer: "New here? Learn a game as you play it, in a few minutes.",
  learnTitle: (title: string) => `Learn ${title}`,
  noThanks: "No, thanks",
  afterWin: "You won, and you know the basics. In a real game too, touch any card or zone to learn more.",
  afterLoss: "That is the whole game. The replay shows where you could have done better.",
  aboutStar: "The star ★ suggests a move. Follow it, or try your own.",
  guide: "Guide",
  goOn: "Go on",
  playARealGame: "Play a real game",
  skipTheGuide: "Skip the guide",
};
