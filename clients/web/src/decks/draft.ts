import type { DeckList } from "@pb/deck";
import { go } from "../router";
import { stored } from "../stored";
import { printed } from "./card";
import { catalogue } from "./catalogue";

export interface List {
  cards: { name: string; count: number }[];
  firstEnergy: string;
}

export interface Draft extends List {
  name: string;
  /** Of the stored deck that it began from. */
  revision: number;
  /** The stored deck that a save replaces, or empty for a new deck. It is absent until a save has been tried. */
  deckId?: string;
  /** A save that may have landed, though no answer has said so. */
  unanswered?: Save;
}

export interface Save extends Omit<Draft, "unanswered"> {
  deckId: string;
  requestId: string;
}

/** The id under which a deck is edited until it is first saved. */
export const NEW = "new";

/** Unsaved changes by deck id, so that a reload loses nothing. */
export const drafts = stored<Record<string, Draft | undefined>>("drafts", {});

export function setDraft(id: string, draft: Draft | undefined): void {
  drafts.value = { ...drafts.value, [id]: draft };
}

export function draftOf(name: string, list: DeckList | undefined, revision = 0): Draft {
  const cards = list?.cards.map(({ name, count }) => ({ name, count })) ?? [];
  return { name, revision, cards, firstEnergy: list?.firstEnergy ?? "" };
}

export function beginDeck(name: string, list?: DeckList): void {
  setDraft(NEW, draftOf(name, list));
  go("decks", NEW);
}

export function sizeOf({ cards }: Pick<List, "cards">): number {
  return cards.reduce((sum, { count }) => sum + count, 0);
}

export function choiceOf({ cards, firstEnergy }: List) {
  return { deck: { case: "list", value: { cards, firstEnergy } } as const };
}

/** Entries that are no card come first. */
export function byCost(entries: string[]): string[] {
  const costOf = (entry: string) => {
    const card = catalogue.value.find(entry);
    return card ? printed(card).cost : -1;
  };
  const costed = entries.map((entry) => ({ entry, cost: costOf(entry) }));
  return costed.sort((a, b) => a.cost - b.cost).map(({ entry }) => entry);
}

export function withCopies(draft: Draft, name: string, change: number): Draft {
  const listed = draft.cards.some((entry) => entry.name === name) ? draft.cards : [...draft.cards, { name, count: 0 }];
  const cards = listed.map((entry) => (entry.name === name ? { name, count: entry.count + change } : entry));
  return { ...draft, cards: cards.filter(({ count }) => count > 0) };
}
