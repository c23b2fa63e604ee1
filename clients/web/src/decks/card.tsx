import { create } from "@bufbuild/protobuf";
import { type Card, CardType, Element } from "@pb/deck";
import { type DuelCard, DuelCardSchema } from "@pb/duel";
import { CardBack } from "../art/back";
import { ElementIcon, Emblem } from "../art/emblem";
import { language, phrases, printedText, t } from "../language";
import { ask } from "../ui/dialog";
import { catalogue } from "./catalogue";
import { termsOf } from "./terms";

export const ELEMENTS = [Element.NATURE, Element.FIRE, Element.AQUA, Element.DARK, Element.FENE];

export function elementName(element: Element): string {
  return Element[element] ?? "?";
}

export function elementClass(element: Element): string {
  return elementName(element).toLowerCase();
}

export function typeName(type: CardType): string {
  return t().decks.cardTypes[type] ?? "";
}

export function cardName({ name, nameEn, cardId }: Pick<DuelCard, "name" | "nameEn" | "cardId">): string {
  return printedText(nameEn, name) || cardId || t().decks.aFaceDownCard;
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

const isGuard = (skill: string) => /^(ガード|guard)$/i.test(skill);

/** An entry of the card list, as it would lie on the table. */
export function printed(card: Card): DuelCard {
  const { id, name, nameEn, cardType, element, energy, power, requiredEnergy, skills, unenforced } = card;
  return create(DuelCardSchema, {
    ...{ cardId: id, name, nameEn, cardType, energy, power, printedPower: power, unenforced },
    element: element || Element.FENE,
    cost: cardType === CardType.FIGHTER ? energy : requiredEnergy,
    guard: skills.some(isGuard),
  });
}

function figures(card: DuelCard): string {
  return phrases(
    typeName(card.cardType),
    elementName(card.element),
    card.cardType !== CardType.FIRST_ENERGY && t().decks.cost(card.cost),
    t().decks.energy(card.energy),
    card.cardType === CardType.FIGHTER && t().decks.power(card.power),
    card.guard && t().decks.guard,
  );
}

function states(card: DuelCard): string {
  return phrases(
    card.spun && t().decks.spun,
    card.sick && t().common.sick,
    card.haste && t().decks.mayAttack,
    card.unguardable && t().decks.unguardable,
    card.faceDown && t().common.faceDown,
    card.destroyed && t().decks.destroyed,
  );
}

export function cardLabel(card: DuelCard): string {
  return card.cardId ? phrases(cardName(card), figures(card), states(card)) : cardName(card);
}

export function Energy({ element, tip, children }: { element: Element; tip?: string; children: string | number }) {
  return (
    <span class={`energy ${elementClass(element)}`} data-tip={tip}>
      <ElementIcon element={element} />
      <span class="unseen">{elementName(element)} </span>
      {children}
    </span>
  );
}

export function CardFace({ card }: { card: DuelCard }) {
  if (!card.cardId) return <CardBack />;
  const picture = catalogue.value.picture(card.cardId);
  const change = Math.sign(card.power - card.printedPower);
  const { cost, energy, power, guard, spun, faceDown, destroyed } = termsOf(card);
  return (
    <span
      class={`face ${elementClass(card.element)}`}
      aria-hidden="true"
      data-tip={destroyed || faceDown || spun || undefined}
    >
      {picture ? (
        <img class="emblem" src={picture} alt="" loading="lazy" />
      ) : (
        <Emblem id={card.cardId} type={card.cardType} element={card.element} />
      )}
      {cost && (
        <span class="cost" data-tip={cost}>
          {card.cost}
        </span>
      )}
      {guard && (
        <svg class="shield" viewBox="0 0 24 24" data-tip={guard}>
          <path d="m12 2 9 3v7c0 5-4 9-9 10-5-1-9-5-9-10V5z" fill="#eef3f8" stroke="#15171c" stroke-width="2" />
          <path d="m12 5 6 2v5c0 3-3 6-6 7z" fill="#7c93b3" />
        </svg>
      )}
      <span class="title">
        <span>{cardName(card)}</span>
      </span>
      <span class="figures">
        <Energy element={card.element} tip={energy}>
          {card.energy}
        </Energy>
        {power && (
          <b class={["weakened", "", "boosted"][change + 1]} data-tip={power}>
            {card.power}
          </b>
        )}
      </span>
    </span>
  );
}

export function effectsOf(card: DuelCard): string {
  const entry = catalogue.value.withId(card.cardId);
  return entry ? printedText(entry.effectsEn, entry.effects) : "";
}

/** A card's name, figures and rules text. */
export function CardText({ card }: { card: DuelCard }) {
  const base = catalogue.value.withId(card.cardId)?.risingFrom;
  const baseCard = base && catalogue.value.find(base);
  const baseName = baseCard ? cardName(printed(baseCard)) : base;
  return (
    <div class="card-text">
      <p>
        <b>{cardName(card)}</b> <small>{phrases(figures(card), states(card))}</small>
      </p>
      {baseName && <p>{t().decks.risesFrom(baseName)}</p>}
      {effectsOf(card) && <p class="effects">{effectsOf(card)}</p>}
      {card.unenforced && <p class="problem">{t().decks.unenforced}</p>}
      {card.powerChanges.map(({ amount, sourceName, sourceNameEn, sourceCardId }) => (
        <p>
          {signed(amount)} (
          {sourceCardId
            ? cardName({ name: sourceName, nameEn: sourceNameEn, cardId: sourceCardId })
            : t().decks.whileItStays}
          )
        </p>
      ))}
    </div>
  );
}

/** The small print. English leaves out what the card list has only in Japanese and no rule reads. */
function smallPrint({ id, furigana, cardClass, tags, skills, energyColor, packInfo, rarity }: Card): string {
  const kinds = [cardClass, ...tags].map(t().cards.tag);
  const parts =
    language.value === "ja"
      ? [furigana, ...kinds, ...skills, energyColor, packInfo]
      : [...kinds, ...skills.filter((skill) => !isGuard(skill))];
  return [...parts, rarity && `★${rarity}`, id].filter(Boolean).join(" · ");
}

/** All that is known of a card, with its picture if the server has one. */
export function CardDetail({ card }: { card: DuelCard }) {
  const entry = catalogue.value.withId(card.cardId);
  const picture = catalogue.value.picture(card.cardId);
  return (
    <div class="card-detail">
      <div class="duel-card">{picture ? <img src={picture} alt="" /> : <CardFace card={card} />}</div>
      <div>
        <CardText card={card} />
        {entry && (
          <>
            <p class="flavour">{printedText(entry.flavorTextEn, entry.flavorText)}</p>
            <small>{smallPrint(entry)}</small>
          </>
        )}
      </div>
    </div>
  );
}

export function inspect(card: DuelCard): void {
  void ask(cardName(card), () => (
    <>
      <CardDetail card={card} />
      <ul class="card-terms">{Object.values(termsOf(card)).map((term) => term && <li>{term}</li>)}</ul>
    </>
  ));
}
