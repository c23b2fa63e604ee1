import { type DeckNote, type DeckProblem, DeckProblemReason as Reason } from "@pb/deck";

/** The card list has its classes and tags only in Japanese. Any but those of the shipped cards stay as they are. */
const TAGS = new Map([
  ["戦士", "Warrior"],
  ["衛兵", "Sentry"],
  ["斥候", "Scout"],
  ["術士", "Mage"],
  ["獣", "Beast"],
  ["人", "Human"],
  ["竜", "Dragon"],
  ["機械", "Machine"],
  ["魚介", "Sea life"],
  ["霊", "Spirit"],
  ["樹", "Tree"],
  ["精霊", "Elemental"],
  ["鬼", "Ogre"],
  ["蟲", "Bug"],
]);

/** The server's own sentences name a card as the list does, which is in Japanese. */
function sentenceOf({ reason, card, count, limit, suggestions }: DeckProblem): string | undefined {
  const guesses = suggestions.map((name) => `“${name}”`).join(" or ");
  switch (reason) {
    case Reason.UNKNOWN_CARD:
      return `There is no card named “${card}”.${guesses && ` Did you mean ${guesses}?`}`;
    case Reason.TOO_FEW_CARDS:
      return `A deck needs at least ${limit} cards: add ${limit - count}.`;
    case Reason.TOO_MANY_CARDS:
      return `A deck holds at most ${limit} cards: remove ${count - limit}.`;
    case Reason.TOO_MANY_COPIES:
      return `${count} of “${card}”: a deck holds at most ${limit}.`;
    case Reason.FIRST_ENERGY_AMONG_CARDS:
      return `“${card}” is a first energy, and cannot be among the cards.`;
    case Reason.NO_FIRST_ENERGY:
      return "Choose a first energy.";
    case Reason.SEVERAL_FIRST_ENERGIES:
      return `A deck has one first energy, so “${card}” is left out.`;
    case Reason.NOT_A_FIRST_ENERGY:
      return `“${card}” is not a first energy.`;
    case Reason.FIRST_ENERGY_TOO_HIGH:
      return `“${card}” has ${count} energy: a first energy has at most ${limit}.`;
    case Reason.BAD_COUNT:
      return `The count of “${card}” is not a whole number.`;
  }
}

export const cards = {
  tag: (tag: string) => TAGS.get(tag) ?? tag,
  problem: (problem: DeckProblem) => {
    const sentence = sentenceOf(problem);
    return sentence ? (problem.line ? `Line ${problem.line}: ` : "") + sentence : problem.message;
  },
  note: ({ message }: DeckNote) => message,
};
