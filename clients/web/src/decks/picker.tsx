import { player } from "../api/identity";
import { retrying } from "../api/retry";
import { t } from "../language";
import { Select } from "../ui/controls";
import { useLoad } from "../ui/hooks";
import { deckName, playableDecks } from "./catalogue";

interface DeckPickerProps {
  legend?: string;
  isRematch?: boolean;
  /** A deck's id; empty for a starter drawn by lot, or in a rematch for the last game's deck. */
  value: string;
  onChange: (id: string) => void;
}

export function DeckPicker({ legend = t().decks.yourDeck, isRematch, value, onChange }: DeckPickerProps) {
  const { value: decks = [] } = useLoad(playableDecks, [player.value]);
  const usual = isRematch ? t().decks.theSameDeck : t().decks.anyStarter;
  const options = [["", usual] as const, ...decks.map((deck) => [deck.id, deckName(deck)] as const)];
  return <Select {...{ legend, value, onChange, options }} />;
}

/** What a challenge takes for the picker's value. A deck that has gone since it was picked counts as none. */
export async function deckChoice(id: string, left: AbortSignal) {
  const isThere = id !== "" && (await retrying(playableDecks, left)).some((deck) => deck.id === id);
  return isThere ? { deck: { case: "id", value: id } as const } : undefined;
}
