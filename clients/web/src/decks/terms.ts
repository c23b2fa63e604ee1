import { CardType } from "@pb/deck";
import type { DuelCard } from "@pb/duel";
import { t } from "../language";

/** What each figure, icon and state of a card means, for those that this card has. */
export function termsOf(card: DuelCard) {
  return {
    cost: card.cardType !== CardType.FIRST_ENERGY && t().decks.aboutCost(card.cost),
    energy: t().decks.aboutEnergy(card.energy),
    power: card.cardType === CardType.FIGHTER && t().decks.aboutPower(card.power),
    guard: card.guard && t().decks.aboutGuard,
    spun: card.spun && t().decks.aboutSpun,
    sick: card.sick && !card.haste && t().decks.aboutSick,
    faceDown: card.faceDown && t().decks.aboutHatched,
    destroyed: card.destroyed && t().decks.aboutDestroyed,
  };
}
