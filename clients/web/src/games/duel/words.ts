import type { DuelCard, DuelTurnPhase, DuelZone, Janken } from "@pb/duel";
import { cardName } from "../../decks/card";
import { t } from "../../language";

export function phaseName(phase: DuelTurnPhase): string {
  const english = ["", "Turn start", "Preparation phase", "Retreat phase", "X phase", "Main phase", "Turn end"];
  return (
    t(english, ["", "ターンスタート", "準備フェーズ", "撤退フェーズ", "Xフェーズ", "メインフェーズ", "ターンエンド"])[
      phase
    ] ?? ""
  );
}

export function throwName(janken: Janken): string {
  return t(["", "Rock", "Paper", "Scissors"], ["", "グー", "パー", "チョキ"])[janken] ?? "";
}

export function zoneName(zone: DuelZone): string {
  const english = ["", "deck", "hand", "F zone", "S zone", "X zone", "graveyard"];
  return t(english, ["", "デッキ", "手札", "Fゾーン", "Sゾーン", "Xゾーン", "墓地"])[zone] ?? "";
}

/** A card's name within a sentence. */
export function named(card: DuelCard | undefined): string {
  if (!card?.cardId) return t("card", "カード");
  return t(cardName(card), `「${cardName(card)}」`);
}
