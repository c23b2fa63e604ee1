import { type DuelCard, DuelPhase, type DuelPrompt, DuelVerb, type DuelView } from "@pb/duel";
import { signed } from "../../decks/card";
import { t } from "../../language";
import type { Move } from "./offers";
import { named, throwName } from "./words";

export function cardWithHandle(table: DuelView, handle: number | undefined): DuelCard | undefined {
  return table.sides.flatMap((side) => [...side.fZone, ...side.sZone]).find((card) => card.handle === handle);
}

function purpose({ verb, amount }: DuelPrompt): string {
  const purposes: Partial<Record<DuelVerb, [string, string]>> = {
    [DuelVerb.DISCARD]: ["to discard", "捨てる"],
    [DuelVerb.SEARCH]: ["to take from your deck", "デッキから手札に加える"],
    [DuelVerb.RECOVER]: ["to take from the graveyard", "墓地から手札に戻す"],
    [DuelVerb.HEAL]: ["to move from the X zone to the graveyard", "Xゾーンから墓地に置く"],
    [DuelVerb.POWER]: [`to get ${signed(amount)} power`, `パワーを${signed(amount)}する`],
    [DuelVerb.GRANT_GUARD]: ["to gain guard", "ガードを与える"],
    [DuelVerb.GRANT_HASTE]: ["that may attack at once", "すぐ攻撃できるようにする"],
    [DuelVerb.SPIN]: ["to spin", "スピンする"],
    [DuelVerb.RESPIN]: ["to respin", "リスピンする"],
    [DuelVerb.DESTROY]: ["to destroy", "破壊する"],
    [DuelVerb.RETURN]: ["to return to the hand", "手札に戻す"],
    [DuelVerb.RETREAT]: ["to retreat", "撤退させる"],
  };
  return t<string>(...(purposes[verb] ?? ["for the effect", "効果の対象にする"]));
}

/** What a decision asks, before any card is picked up. */
export function question(table: DuelView, moves: Move[]): string {
  const { phase, prompt, attack } = table;
  switch (phase) {
    case DuelPhase.MULLIGAN:
      return t("Keep this hand, or draw a new one?", "この手札で始めますか？");
    case DuelPhase.JANKEN:
      return table.ties > 0
        ? t("A tie. Throw again!", "あいこで、しょ！")
        : t(
            "Rock, paper, scissors! The winner chooses who starts.",
            "じゃんけん、ぽん！勝った方が先攻・後攻を選びます。",
          );
    case DuelPhase.ORDER:
      return t("Will you go first or second?", "先攻と後攻、どちらにしますか？");
    case DuelPhase.RETREAT:
      return t(
        "Retreat phase: tap a glowing fighter to make it energy in your S zone, or keep them all.",
        "撤退フェーズ：光っているファイターをタップすると、Sゾーンに移してエナジーにできます。",
      );
    case DuelPhase.X_SKILL:
      return t("X phase: use your X-skill?", "Xフェーズ：Xスキルを使いますか？");
    case DuelPhase.MAIN:
      return moves.length > 1
        ? t(
            "Main phase: choose a glowing card to play or to attack with.",
            "メインフェーズ：光っているカードを選んで、使うか攻撃しましょう。",
          )
        : t("Main phase: nothing more can be played.", "メインフェーズ：できることはもうありません。");
    case DuelPhase.ADJUST:
      return t(
        "Your S zone is over its limit. Choose a card to send to your X zone.",
        "Sゾーンが上限を超えました。Xゾーンに送るカードを選んでください。",
      );
    case DuelPhase.GUARD: {
      const [attacker, target] = [cardWithHandle(table, attack?.attacker), cardWithHandle(table, attack?.target)];
      return t(
        `${named(attacker)} (${attacker?.power}) attacks your ${named(target)}. Tap a glowing fighter to guard, or let it through.`,
        `${named(attacker)}（${attacker?.power}）が${named(target)}を攻撃しています。ガードするなら、光っているファイターをタップしてください。`,
      );
    }
    case DuelPhase.DESTROYED: {
      const fallen = named(cardWithHandle(table, moves.find((move) => move.case === "retreat")?.value));
      return t(`${fallen} was destroyed. Where does it go?`, `${fallen}が破壊されました。どこに置きますか？`);
    }
    case DuelPhase.CONFIRM:
      return t(
        `Use the ability of ${named(prompt?.ability?.card)}?`,
        `${named(prompt?.ability?.card)}の効果を使いますか？`,
      );
    default: {
      if (!prompt) return t("Choose.", "選んでください。");
      const cost = prompt.isCost ? t("As the cost, choose", "コストとして、") : t("Choose", "");
      const more = prompt.remaining > 1 ? t(` (${prompt.remaining} to go)`, `（あと${prompt.remaining}枚）`) : "";
      return t(`${cost} a card ${purpose(prompt)}${more}.`, `${cost}${purpose(prompt)}カードを選んでください${more}。`);
    }
  }
}

function declining(phase: DuelPhase): string {
  if (phase === DuelPhase.RETREAT) return t("No retreat", "撤退しない");
  if (phase === DuelPhase.GUARD) return t("No guard", "ガードしない");
  if (phase === DuelPhase.DESTROYED) return t("To the graveyard", "墓地に置く");
  return phase === DuelPhase.CHOOSE ? t("Take none", "選ばない") : t("Don’t use it", "使わない");
}

/** The words on the button that sends a move. */
export function answer(move: Move, { phase }: DuelView): string {
  switch (move.case) {
    case "mulligan":
      return move.value ? t("Mulligan", "マリガン") : t("Keep", "キープ");
    case "janken":
      return throwName(move.value);
    case "goFirst":
      return move.value ? t("Go first", "先攻") : t("Go second", "後攻");
    case "retreat":
      return t("Retreat to the S zone", "Sゾーンに撤退");
    case "xSkill":
    case "accept":
      return t("Use it", "使う");
    case "attack":
      return t("Attack", "攻撃する");
    case "guard":
      return t("Guard", "ガードする");
    case "adjust":
      return t("Send it to the X zone", "Xゾーンに送る");
    case "useAbility":
      return t("Use the ability", "効果を使う");
    case "decline":
      return declining(phase);
    case "endTurn":
      return t("End turn", "ターンエンド");
    default:
      return t("Choose this card", "このカードにする");
  }
}
