import type { DeckProblem } from "@pb/deck";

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

export const cards = {
  tag: (tag: string) => TAGS.get(tag) ?? tag,
  problem: ({ message }: DeckProblem) => message,
};
