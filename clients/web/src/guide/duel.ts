import { CardType } from "@pb/deck";
import { DuelPhase, type DuelView } from "@pb/duel";
import type { View } from "@pb/game";
import { type Move, moveOf } from "../games/duel/offers";
import { t } from "../language";
import type { Course } from "./course";

const when = (holds: (table: DuelView, moves: Move[]) => unknown) => (view: View) => {
  const moves = view.decision?.legalActions.flatMap(({ action }) => moveOf(action) ?? []) ?? [];
  return view.table.case === "duel" && Boolean(holds(view.table.value, moves));
};

const during = (wanted: DuelPhase) => when(({ phase }, moves) => phase === wanted && moves.length > 1);

const mayPlay = (type: CardType) =>
  when(({ sides: [own] }, moves) =>
    own?.hand.some(
      ({ cardId, cardType }) =>
        cardType === type && moves.some((move) => move.case === "play" && move.value.cardId === cardId),
    ),
  );

const mayAttack = when((_, moves) => moves.some((move) => move.case === "attack"));

export const duelCourse: Course = {
  seed: 8n,
  bots: ["random"],
  decks: ["starter-fire", "starter-nature"],
  lessons: {
    goal: {
      text: () => t().guide.duelGoal,
    },
    energy: {
      fits: during(DuelPhase.MAIN),
      text: () => t().guide.duelEnergy,
    },
    tactics: {
      fits: mayPlay(CardType.TACTICS),
      text: () => t().guide.duelTactics,
    },
    summon: {
      fits: mayPlay(CardType.FIGHTER),
      text: () => t().guide.duelSummon,
    },
    sick: {
      fits: when(({ phase, sides: [own] }) => phase === DuelPhase.MAIN && own?.fZone.some(({ sick }) => sick)),
      text: () => t().guide.duelSick,
    },
    retreat: {
      fits: during(DuelPhase.RETREAT),
      text: () => t().guide.duelRetreat,
    },
    attack: {
      fits: mayAttack,
      text: () => t().guide.duelAttack,
    },
    battle: {
      fits: when(({ phase, sides: [own] }) => phase === DuelPhase.MAIN && own?.fZone.some(({ spun }) => spun)),
      text: () => t().guide.duelBattle,
    },
    guard: {
      fits: when(({ turn, sides }) => turn > 6 || sides.some(({ fZone }) => fZone.some(({ guard }) => guard))),
      text: () => t().guide.duelGuard,
    },
    destroyed: {
      fits: during(DuelPhase.DESTROYED),
      text: () => t().guide.duelDestroyed,
    },
    xSkill: {
      fits: during(DuelPhase.X_SKILL),
      text: () => t().guide.duelXSkill,
    },
    limit: {
      fits: when(({ turn, sides: [own] }) => turn > 4 && (own?.sTotal ?? 0) >= 6),
      text: () => t().guide.duelLimit,
    },
  },
};
