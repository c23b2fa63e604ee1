import { Code } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { type Card, type Deck, DeckProblemReason } from "@pb/deck";
import { allPages, deckApi } from "../api/client";
import { hasCode } from "../api/errors";
import { printedText } from "../language";

/** The server's card list. */
export class Catalogue {
  private readonly byName = new Map<string, Card>();
  private readonly byId: Map<string, Card>;
  private readonly sharedNames = new Set<string>();

  constructor(
    readonly cards: Card[] = [],
    private readonly pictured = new Set<string>(),
  ) {
    this.byId = new Map(cards.map((card) => [card.id, card]));
    for (const field of ["name", "nameEn"] as const) {
      for (const card of cards.filter((named) => named[field])) {
        const first = this.byName.get(card[field]) ?? card;
        this.byName.set(card[field], first);
        if (first !== card) this.sharedNames.add(card[field]);
      }
    }
  }

  withId(id: string): Card | undefined {
    return this.byId.get(id);
  }

  /** A deck list names a card by its id, its name or its English name. */
  find(entry: string): Card | undefined {
    return this.byId.get(entry) ?? this.byName.get(entry);
  }

  hasNamesake({ name, nameEn }: Card): boolean {
    return this.sharedNames.has(name) || this.sharedNames.has(nameEn);
  }

  /** A name that reprints share means the first of them, so the others go by their ids. */
  entryFor(card: Card): string {
    return this.find(card.name) === card ? card.name : card.id;
  }

  picture(id: string): string | undefined {
    const path = this.pictured.has(id) && this.byId.get(id)?.picturesPath;
    return path ? `/pictures/${path.split("/").map(encodeURIComponent).join("/")}` : undefined;
  }
}

export const catalogue = signal(new Catalogue());

export async function loadCatalogue(): Promise<Catalogue> {
  if (catalogue.peek().cards.length === 0) {
    const pages = await allPages((pageToken) => deckApi.listCards({ pageToken }));
    const pictured = new Set(pages.flatMap((page) => page.picturedIds));
    catalogue.value = new Catalogue(
      pages.flatMap((page) => page.cards),
      pictured,
    );
  }
  return catalogue.peek();
}

export async function listDecks(): Promise<Deck[]> {
  return (await allPages((pageToken) => deckApi.listDecks({ pageToken }))).flatMap((page) => page.decks);
}

export function isDamaged({ problems }: Deck): boolean {
  return problems.some(({ reason }) => reason === DeckProblemReason.DAMAGED);
}

/** A damaged deck cannot be fetched, but the list has its name and revision, with which it can be overwritten. */
export async function fetchDeck(id: string): Promise<Deck | undefined> {
  try {
    return (await deckApi.getDeck({ id })).deck;
  } catch (error) {
    const listed = hasCode(error, Code.DataLoss) && (await listDecks()).find((deck) => deck.id === id);
    if (!listed) throw error;
    return listed;
  }
}

export function deckName({ name, nameEn }: Pick<Deck, "name" | "nameEn">): string {
  return printedText(nameEn, name);
}
