import { computed } from "@preact/signals";
import { type Card, CardType, Element } from "@pb/deck";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { cardCount, t } from "../language";
import { Button, Select, TextField } from "../ui/controls";
import * as en from "../words/en";
import * as ja from "../words/ja";
import { CardFace, cardLabel, effectsOf, elementName, ELEMENTS, inspect, printed, typeName } from "./card";
import { catalogue } from "./catalogue";

const PAGE = 120;

/** Costs from this one up share a filter and a bar of the curve. */
export const TOP_COST = 8;
export const COSTS = Array.from(
  { length: TOP_COST + 1 },
  (_, cost) => [cost, cost === TOP_COST ? `${cost}+` : `${cost}`] as const,
);

/** Evens out width, letter case, accents, and katakana against hiragana. */
function fold(text: string): string {
  const hiragana = (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 0x60);
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, hiragana);
}

/** Every word that the page can show of a card, in either language, but for its flavour text. */
function textOf(card: Card): string {
  const { id, name, nameEn, furigana, effects, effectsEn, cardClass, tags, skills, energyColor, packInfo } = card;
  const { cardType, element, guard } = printed(card);
  const translated = [en, ja].flatMap(({ cards, decks }) => [
    decks.cardTypes[cardType],
    guard ? decks.guard : "",
    ...[cardClass, ...tags].map(cards.tag),
  ]);
  const own = [id, name, nameEn, furigana, effects, effectsEn, energyColor, packInfo, ...skills];
  return fold([...own, elementName(element), ...translated].join(" "));
}

const searchable = computed(() =>
  catalogue.value.cards.map((card) => ({ card, face: printed(card), text: textOf(card) })),
);

/** A card of a grid, with `children` between its face and its text. */
export function CardTile({ card, children }: { card: Card; children: ComponentChildren }) {
  const face = printed(card);
  return (
    <li>
      <button type="button" class="piece duel-card" onClick={() => inspect(face)}>
        <span class="unseen">{cardLabel(face)}</span>
        <CardFace card={face} />
      </button>
      {children}
      {catalogue.value.hasNamesake(card) && <span class="badge printing">{card.id}</span>}
      <p class="effects">{effectsOf(face)}</p>
    </li>
  );
}

export function CardSearch({ controls }: { controls: (card: Card) => ComponentChildren }) {
  const [query, setQuery] = useState("");
  const [element, setElement] = useState<Element>();
  const [type, setType] = useState<CardType>();
  const [cost, setCost] = useState<number>();
  const [limit, setLimit] = useState(PAGE);
  const words = fold(query).split(/\s+/).filter(Boolean);
  const found = searchable.value
    .filter(({ face }) => face.element === (element ?? face.element) && face.cardType === (type ?? face.cardType))
    .filter(({ face }) => cost === undefined || Math.min(face.cost, TOP_COST) === cost)
    .filter(({ text }) => words.every((word) => text.includes(word)));
  const any = [undefined, t().decks.any] as const;
  const types = [CardType.FIGHTER, CardType.TACTICS, CardType.FIRST_ENERGY];
  return (
    <section class="stack" aria-label={t().decks.cards}>
      <div class="filters">
        <TextField label={t().decks.searchCards} type="search" value={query} onInput={setQuery} />
        <Select
          legend={t().decks.element}
          value={element}
          onChange={setElement}
          options={[any, ...ELEMENTS.map((one) => [one, elementName(one)] as const)]}
        />
        <Select
          legend={t().decks.type}
          value={type}
          onChange={setType}
          options={[any, ...types.map((one) => [one, typeName(one)] as const)]}
        />
        <Select legend={t().decks.costFilter} value={cost} onChange={setCost} options={[any, ...COSTS]} />
      </div>
      <p class="muted" role="status">
        {cardCount(found.length)}
      </p>
      <ul class="card-grid">
        {found.slice(0, limit).map(({ card }) => (
          <CardTile key={card.id} card={card}>
            {controls(card)}
          </CardTile>
        ))}
      </ul>
      {found.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>{t().common.showMore}</Button>}
    </section>
  );
}
