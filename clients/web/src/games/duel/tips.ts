import { DuelZone } from "@pb/duel";
import { t } from "../../language";

/** What a zone is for. */
export function zoneTip(zone: DuelZone): string {
  switch (zone) {
    case DuelZone.F:
      return t("F zone: the fighters, which attack and guard.", "Fゾーン：攻撃やガードをするファイターの場所です。");
    case DuelZone.S:
      return t(
        "S zone: the energy that pays for cards, and the opponent’s target. The figures are its total and its limit.",
        "Sゾーン：支払いに使うエナジーの場所で、相手の攻撃の的にもなります。数字は合計と上限です。",
      );
    case DuelZone.X:
      return t(
        "X zone: the damage taken, one card each. Whoever fills it loses.",
        "Xゾーン：受けたダメージです。1枚が1ダメージで、埋まると負けです。",
      );
    case DuelZone.DECK:
      return t("Deck: the cards still to be drawn.", "デッキ：これから引くカードです。");
    case DuelZone.GRAVEYARD:
      return t(
        "Graveyard: destroyed and discarded cards. Tap the pile to read them.",
        "墓地：破壊されたカードや捨てたカードです。山をタップすると読めます。",
      );
    default:
      return t("Hand: cards that only their owner can see.", "手札：持ち主だけが見られるカードです。");
  }
}
