import { DuelZone } from "@pb/duel";
import { t } from "../../language";

/** What a zone is for. */
export function zoneTip(zone: DuelZone): string {
  switch (zone) {
    case DuelZone.F:
      return t().duel.aboutFZone;
    case DuelZone.S:
      return t().duel.aboutSZone;
    case DuelZone.X:
      return t().duel.aboutXZone;
    case DuelZone.DECK:
      return t().duel.aboutDeck;
    case DuelZone.GRAVEYARD:
      return t().duel.aboutGraveyard;
    default:
      return t().duel.aboutHand;
  }
}
