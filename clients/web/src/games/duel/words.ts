import {
  type DuelCard,
  DuelCause,
  DuelDuration,
  type DuelEvent,
  DuelLoss,
  DuelTurnPhase,
  DuelZone,
  Janken,
} from "@pb/duel";
import { cardName, signed } from "../../decks/card";
import { cardCount, listOf, t } from "../../language";
import type { Names } from "../../table/names";
import type { LogLine } from "../game";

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

const CAUSES: Partial<Record<DuelCause, [string, string]>> = {
  [DuelCause.RETREAT]: [" in retreat", "（撤退）"],
  [DuelCause.ADJUSTMENT]: [" by adjustment", "（調整）"],
  [DuelCause.BATTLE]: [" after the battle", "（バトル）"],
  [DuelCause.RISING]: [" by rising", "（ライジング）"],
};

function sentence({ seat = 0, event }: DuelEvent, names: Names): string | undefined {
  const who = names.who(seat);
  const theirs = (card: DuelCard | undefined) => names.whose(seat, true) + t(" ", "") + named(card);
  switch (event.case) {
    case "deckBuilt":
      return t(`${who} brought a deck of ${cardCount(event.value)}.`, `${who}のデッキは${event.value}枚です。`);
    case "shuffled":
      return t(`${who} shuffled.`, `${who}がデッキをシャッフルしました。`);
    case "firstEnergyPlaced":
      return t(`${who} laid a first energy face down.`, `${who}がファーストエナジーを伏せました。`);
    case "drew":
      return t(
        `${who} drew ${event.value.cardId ? named(event.value) : "a card"}.`,
        `${who}が${named(event.value)}を引きました。`,
      );
    case "mulliganed":
      return event.value
        ? t(`${who} took a mulligan.`, `${who}がマリガンしました。`)
        : t(`${who} kept the opening hand.`, `${who}が手札をキープしました。`);
    case "throwsShown": {
      const { throws, winner, byCoin } = event.value;
      const shown = throws
        .map((janken, at) =>
          t(`${names.who(at)} threw ${throwName(janken).toLowerCase()}`, `${names.who(at)}は${throwName(janken)}`),
        )
        .join(t(". ", "、"));
      if (winner === undefined) return t(`${shown}. A tie.`, `${shown}。あいこです。`);
      return t(
        `${shown}. ${names.who(winner)} won the ${byCoin ? "coin toss" : "throw"}.`,
        `${shown}。${byCoin ? "コイントスで" : ""}${names.who(winner)}が勝ちました。`,
      );
    }
    case "choseFirst":
      return t(
        `${who} chose to go ${event.value ? "first" : "second"}.`,
        `${who}が${event.value ? "先攻" : "後攻"}を選びました。`,
      );
    case "firstEnergyOpened":
      return t(
        `First energy, open! ${who} showed ${named(event.value)}.`,
        `ファーストエナジー、オープン！${who}は${named(event.value)}。`,
      );
    case "xSkillUsed":
      return t(
        `${who} used the X-skill of ${named(event.value)}.`,
        `${who}が${named(event.value)}のXスキルを使いました。`,
      );
    case "summoned": {
      const { card, onto } = event.value;
      if (onto)
        return t(
          `${who} raised ${named(card)} from ${named(onto)}.`,
          `${who}が${named(onto)}から${named(card)}をライジングしました。`,
        );
      return t(`${who} summoned ${named(card)}.`, `${who}が${named(card)}を召喚しました。`);
    }
    case "tacticsPlayed":
      return t(`${who} played ${named(event.value.card)}.`, `${who}が${named(event.value.card)}を使いました。`);
    case "activated":
      return t(`${theirs(event.value)} was activated.`, `${theirs(event.value)}が発動しました。`);
    case "attacked":
      return t(
        `${theirs(event.value.attacker)} attacked ${named(event.value.target)}.`,
        `${theirs(event.value.attacker)}が${named(event.value.target)}を攻撃しました。`,
      );
    case "guarded":
      return t(`${theirs(event.value)} guarded.`, `${theirs(event.value)}がガードしました。`);
    case "battled": {
      const { attacker, target, attackerLost, targetLost } = event.value;
      const losers = listOf([...(attackerLost ? [named(attacker)] : []), ...(targetLost ? [named(target)] : [])]);
      const outcome = losers
        ? t(`${losers} lost.`, `${losers}の負けです。`)
        : t("nothing happened.", "何も起きませんでした。");
      return t(
        `${attacker?.power} against ${target?.power}: ${outcome}`,
        `${attacker?.power} 対 ${target?.power}。${outcome}`,
      );
    }
    case "moved": {
      const { card, fromZone, toZone, cause } = event.value;
      const [from, to, why] = [zoneName(fromZone), zoneName(toZone), t<string>(...(CAUSES[cause] ?? ["", ""]))];
      return t(
        `${theirs(card)} went from the ${from} to the ${to}${why}.`,
        `${theirs(card)}が${from}から${to}へ移動しました${why}。`,
      );
    }
    case "abilityBegan":
      return t(`${theirs(event.value.card)} used its ability.`, `${theirs(event.value.card)}の効果を使います。`);
    case "powerChanged": {
      const { card, amount, duration } = event.value;
      const span = duration === DuelDuration.BATTLE ? t("this battle", "このバトル") : t("this turn", "このターン");
      return t(
        `${theirs(card)} got ${signed(amount)} power for ${span}.`,
        `${span}の間、${theirs(card)}のパワー${signed(amount)}。`,
      );
    }
    case "guardGranted":
      return t(`${theirs(event.value)} gained guard.`, `${theirs(event.value)}がガードを得ました。`);
    case "hasteGranted":
      return t(`${theirs(event.value)} may attack at once.`, `${theirs(event.value)}はすぐに攻撃できます。`);
    case "spun":
      return t(`${theirs(event.value)} was spun.`, `${theirs(event.value)}がスピンしました。`);
    case "respun":
      return t(`${theirs(event.value)} was respun.`, `${theirs(event.value)}がリスピンしました。`);
    case "flipped":
      return t(
        `${theirs(event.value)} turned face up in the X zone.`,
        `Xゾーンで${theirs(event.value)}が表になりました。`,
      );
    case "lost":
      return event.value === DuelLoss.EMPTY_DECK
        ? t(`${who} had no card left to draw.`, `${who}のデッキがなくなりました。`)
        : t(`${who} took the sixth damage.`, `${who}のXゾーンが6枚になりました。`);
  }
}

export function describe(duelEvent: DuelEvent, names: Names): LogLine | undefined {
  const { seat = 0, event } = duelEvent;
  if (event.case === "phaseBegan" && event.value.phase === DuelTurnPhase.START) {
    return {
      text: t(
        `Turn ${event.value.turn}: ${names.whose(seat)} turn`,
        `ターン${event.value.turn}：${names.whose(seat)}番`,
      ),
      heading: true,
    };
  }
  const text = sentence(duelEvent, names);
  return text ? { text } : undefined;
}
