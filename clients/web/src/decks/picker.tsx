import type { Deck } from "@pb/deck";
import { player } from "../api/identity";
import { isInSight } from "../api/tabs";
import { t } from "../language";
import { Select } from "../ui/controls";
import { useLoad } from "../ui/hooks";
import { deckName, listDecks } from "./catalogue";

interface DeckPickerProps {
  legend?: string;
  isRematch?: boolean;
  /** A deck's id; empty for a starter drawn by lot, or in a rematch for the last game's deck. */
  value: string;
  onChange: (id: string) => void;
}

const labelOf = (deck: Deck) => (deck.starter ? t().decks.starterName(deckName(deck)) : deck.name);

/** A chosen deck that has gone, or is no longer legal, stays chosen until the player picks another. */
export function DeckPicker({ legend = t().decks.yourDeck, isRematch, value, onChange }: DeckPickerProps) {
  const { value: decks } = useLoad(listDecks, [player.value, isInSight.value]);
  const offered = decks?.filter(({ id, problems }) => problems.length === 0 || id === value) ?? [];
  const chosen = offered.find(({ id }) => id === value);
  const options: [string, string][] = [
    ["", isRematch ? t().decks.theSameDeck : t().decks.anyStarter],
    ...offered.map((deck): [string, string] => [deck.id, labelOf(deck)]),
  ];
  if (value && !chosen) options.push([value, decks ? t().decks.aDeckThatIsGone : "…"]);
  const isGone = value !== "" && decks !== undefined && !chosen;
  const problem = isGone ? t().decks.chosenIsGone : chosen?.problems.length ? t().decks.chosenIsIllegal : undefined;
  return <Select {...{ legend, value, onChange, options, problem }} />;
}

/** What a request takes for the picker's value. The server refuses a deck that has gone or is not legal. */
export function deckChoice(id: string) {
  return id ? { deck: { case: "id", value: id } as const } : undefined;
}
