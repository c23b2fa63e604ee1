import { CardType } from "@pb/deck";
import type { DuelCard } from "@pb/duel";
import { t } from "../language";

/** What each figure, icon and state of a card means, for those that this card has. */
export function termsOf(card: DuelCard) {
  return {
    cost:
      card.cardType !== CardType.FIRST_ENERGY &&
      t(
        `Cost ${card.cost}: the energy that it takes to play this card from the hand.`,
        `コスト${card.cost}：手札から出すのに必要なエナジーです。`,
      ),
    energy: t(
      `Energy ${card.energy}: what this card pays while it is in the S zone. The symbol is its element.`,
      `エナジー${card.energy}：Sゾーンにあるとき、支払いに使える量です。マークは属性を表します。`,
    ),
    power:
      card.cardType === CardType.FIGHTER &&
      t(`Power ${card.power}: its strength in a battle.`, `パワー${card.power}：バトルでの強さです。`),
    guard:
      card.guard &&
      t(
        "Guard (the shield): it can take an attack in another card’s place.",
        "ガード（盾のマーク）：ほかのカードの代わりに攻撃を受けられます。",
      ),
    spun:
      card.spun &&
      t(
        "Spun (lying sideways): it has been used, and is ready again in its owner’s next turn.",
        "スピン（横向き）：使用済みです。持ち主の次のターンに元に戻ります。",
      ),
    sick:
      card.sick &&
      !card.haste &&
      t(
        "Sick: it has just arrived, and waits a turn before it attacks.",
        "召喚酔い：出たばかりで、攻撃できるのは次のターンからです。",
      ),
    faceDown:
      card.faceDown && t("Hatched: it lies face down, but you know it.", "斜線：裏向きですが、中身は分かっています。"),
    destroyed: card.destroyed && t("Destroyed: it has lost a battle.", "破壊：バトルに負けました。"),
  };
}

/** The card list has its classes and tags only in Japanese. Any but those of the shipped cards stay as they are. */
export function tagName(tag: string): string {
  const names = new Map([
    ["戦士", t("Warrior", "戦士")],
    ["衛兵", t("Sentry", "衛兵")],
    ["斥候", t("Scout", "斥候")],
    ["術士", t("Mage", "術士")],
    ["獣", t("Beast", "獣")],
    ["人", t("Human", "人")],
    ["竜", t("Dragon", "竜")],
    ["機械", t("Machine", "機械")],
    ["魚介", t("Sea life", "魚介")],
    ["霊", t("Spirit", "霊")],
    ["樹", t("Tree", "樹")],
    ["精霊", t("Elemental", "精霊")],
    ["鬼", t("Ogre", "鬼")],
    ["蟲", t("Bug", "蟲")],
  ]);
  return names.get(tag) ?? tag;
}
