import type { DuelCard, DuelTurnPhase, DuelZone, Janken } from "@pb/duel";
import { cardName } from "../../decks/card";
import { t } from "../../language";

export function phaseName(phase: DuelTurnPhase): string {
  return t().duel.phases[phase] ?? "";
}

export function throwName(janken: Janken): string {
  return t().duel.throws[janken] ?? "";
}

export function zoneName(zone: DuelZone): string {
  return t().duel.zones[zone] ?? "";
}

/** A card's name within a sentence. */
export function named(card: DuelCard | undefined): string {
  if (!card?.cardId) return t().duel.card;
  return t().duel.cardName(cardName(card));
}
