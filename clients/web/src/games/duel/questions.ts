import { type DuelCard, DuelPhase, type DuelPrompt, DuelVerb, type DuelView } from "@pb/duel";
import { signed } from "../../decks/card";
import { t } from "../../language";
import type { Move } from "./offers";
import { named, throwName } from "./words";

export function cardWithHandle(table: DuelView, handle: number | undefined): DuelCard | undefined {
  return table.sides.flatMap((side) => [...side.fZone, ...side.sZone]).find((card) => card.handle === handle);
}

function purpose({ verb, amount }: DuelPrompt): string {
  const purposes: Partial<Record<DuelVerb, string>> = {
    [DuelVerb.DISCARD]: t().duel.toDiscard,
    [DuelVerb.SEARCH]: t().duel.toSearch,
    [DuelVerb.RECOVER]: t().duel.toRecover,
    [DuelVerb.HEAL]: t().duel.toHeal,
    [DuelVerb.POWER]: t().duel.toChangePower(signed(amount)),
    [DuelVerb.GRANT_GUARD]: t().duel.toGainGuard,
    [DuelVerb.GRANT_HASTE]: t().duel.toGainHaste,
    [DuelVerb.GRANT_UNGUARDABLE]: t().duel.toBeUnguardable,
    [DuelVerb.SPIN]: t().duel.toSpin,
    [DuelVerb.RESPIN]: t().duel.toRespin,
    [DuelVerb.DESTROY]: t().duel.toDestroy,
    [DuelVerb.RETURN]: t().duel.toReturn,
    [DuelVerb.RETREAT]: t().duel.toRetreat,
  };
  return purposes[verb] ?? t().duel.forTheEffect;
}

/** What a decision asks, before any card is picked up. */
export function question(table: DuelView, moves: Move[]): string {
  const { phase, prompt, attack } = table;
  switch (phase) {
    case DuelPhase.MULLIGAN:
      return t().duel.askMulligan;
    case DuelPhase.JANKEN:
      return table.ties > 0 ? t().duel.aTieThrowAgain : t().duel.askThrow;
    case DuelPhase.ORDER:
      return t().duel.askOrder;
    case DuelPhase.RETREAT:
      return t().duel.askRetreat;
    case DuelPhase.X_SKILL:
      return t().duel.askXSkill;
    case DuelPhase.MAIN:
      return moves.length > 1 ? t().duel.askMain : t().duel.nothingToPlay;
    case DuelPhase.ADJUST:
      return t().duel.askAdjust;
    case DuelPhase.GUARD: {
      const [attacker, target] = [cardWithHandle(table, attack?.attacker), cardWithHandle(table, attack?.target)];
      return t().duel.askGuard(named(attacker), attacker?.power, named(target));
    }
    case DuelPhase.DESTROYED: {
      const fallen = named(cardWithHandle(table, moves.find((move) => move.case === "retreat")?.value));
      return t().duel.askDestroyed(fallen);
    }
    case DuelPhase.CONFIRM:
      return t().duel.askAbility(named(prompt?.ability?.card));
    default: {
      if (!prompt) return t().duel.choose;
      if (prompt.verb === DuelVerb.OPTION) return t().duel.askOption(named(prompt.ability?.card));
      if (prompt.verb === DuelVerb.PAY) return t().duel.askEnergy(prompt.remaining);
      const cost = prompt.isCost ? t().duel.asTheCostChoose : t().duel.chooseVerb;
      const more = prompt.remaining > 1 ? t().duel.remainingToGo(prompt.remaining) : "";
      return t().duel.askCard(cost, purpose(prompt), more);
    }
  }
}

function declining(phase: DuelPhase): string {
  if (phase === DuelPhase.RETREAT) return t().duel.noRetreat;
  if (phase === DuelPhase.GUARD) return t().duel.noGuard;
  if (phase === DuelPhase.DESTROYED) return t().duel.toTheGraveyard;
  return phase === DuelPhase.CHOOSE ? t().duel.takeNone : t().duel.dontUseIt;
}

/** The words on the button that sends a move. `label` is the server's, which alone knows what an option does. */
export function answer(move: Move, { phase }: DuelView, label: string): string {
  switch (move.case) {
    case "option":
      return label;
    case "mulligan":
      return move.value ? t().duel.mulligan : t().duel.keep;
    case "janken":
      return throwName(move.value);
    case "goFirst":
      return move.value ? t().duel.goFirst : t().duel.goSecond;
    case "retreat":
      return t().duel.retreatButton;
    case "xSkill":
    case "accept":
      return t().duel.useIt;
    case "attack":
      return t().duel.attackButton;
    case "guard":
      return t().duel.guardButton;
    case "adjust":
      return t().duel.adjustButton;
    case "useAbility":
      return t().duel.useTheAbility;
    case "decline":
      return declining(phase);
    case "endTurn":
      return t().duel.endTurn;
    default:
      return t().duel.chooseThisCard;
  }
}
