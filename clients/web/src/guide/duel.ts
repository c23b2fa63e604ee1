import { CardType } from "@pb/deck";
import { DuelPhase, type DuelView } from "@pb/duel";
import { type Move, moveOf } from "../games/duel/offers";
import { t } from "../language";
import type { Course, Lesson } from "./course";

const when =
  (holds: (table: DuelView, advice: Move | undefined) => unknown): Lesson["fits"] =>
  (view, advice) =>
    view.table.case === "duel" && Boolean(holds(view.table.value, moveOf(advice)));

const during = (wanted: DuelPhase) => when(({ phase }) => phase === wanted);

const advisesToPlay = (type: CardType) =>
  when(
    ({ sides: [own] }, advice) =>
      advice?.case === "play" && own?.hand.find(({ cardId }) => cardId === advice.value.cardId)?.cardType === type,
  );

export const duelCourse: Course = {
  seed: 75n,
  bots: ["random"],
  decks: ["starter-fire", "starter-nature"],
  lessons: {
    goal: { text: () => t().guide.duelGoal },
    energy: { fits: during(DuelPhase.MAIN), text: () => t().guide.duelEnergy },
    tactics: { fits: advisesToPlay(CardType.TACTICS), text: () => t().guide.duelTactics },
    summon: { fits: advisesToPlay(CardType.FIGHTER), text: () => t().guide.duelSummon },
    sick: {
      fits: when(({ phase, sides: [own] }) => phase === DuelPhase.MAIN && own?.fZone.some(({ sick }) => sick)),
      text: () => t().guide.duelSick,
    },
    retreat: { fits: during(DuelPhase.RETREAT), text: () => t().guide.duelRetreat },
    attack: { fits: when((_, advice) => advice?.case === "attack"), text: () => t().guide.duelAttack },
    battle: {
      fits: when(({ phase, sides: [own] }) => phase === DuelPhase.MAIN && own?.fZone.some(({ spun }) => spun)),
      text: () => t().guide.duelBattle,
    },
    guard: { fits: during(DuelPhase.GUARD), text: () => t().guide.duelGuard },
    destroyed: { fits: during(DuelPhase.DESTROYED), text: () => t().guide.duelDestroyed },
    xSkill: {
      fits: when(({ sides }) => sides.some(({ xZone }) => xZone.length > 1)),
      text: () => t().guide.duelXSkill,
    },
    limit: {
      fits: when(({ turn, sides: [own] }) => turn > 4 && (own?.sTotal ?? 0) >= 6),
      text: () => t().guide.duelLimit,
    },
  },
};
