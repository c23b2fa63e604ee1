import type { Card, Deck } from "@pb/deck";
import { t } from "../language";
import { cardName, printed } from "./card";
import { catalogue } from "./catalogue";

/** A card's name in the reader's language, with its id if another printing has that name too. */
export function printingName(card: Card): string {
  const name = cardName(printed(card));
  return catalogue.value.hasNamesake(card) ? t().decks.printing(name, card.id) : name;
}

/** The same for an entry of a list. One that is no card stays as it was written. */
export function entryName(entry: string): string {
  const card = catalogue.value.find(entry);
  return card ? printingName(card) : entry;
}

/** `name`, or else the first of "name (2)", "name (3)" and so on that none of the player's decks has. */
export function freeName(name: string, decks: Deck[]): string {
  const taken = new Set(decks.filter(({ starter }) => !starter).map((deck) => deck.name));
  const stem = name.trim();
  let free = stem;
  for (let number = 2; taken.has(free); number += 1) free = `${stem} (${number})`;
  return free;
}
