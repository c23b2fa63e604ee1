import type { BirdheadView } from "@pb/birdhead";
import type { View } from "@pb/game";
import { t } from "../language";
import type { Course } from "./course";

const when = (holds: (table: BirdheadView) => boolean) => (view: View) =>
  view.table.case === "birdhead" && holds(view.table.value);

export const birdheadCourse: Course = {
  seed: 3n,
  bots: ["random"],
  lessons: {
    goal: { text: () => t().guide.birdheadGoal },
    lead: { fits: when(({ toMatch }) => toMatch.length === 0), text: () => t().guide.birdheadLead },
    match: { fits: when(({ toMatch }) => toMatch.length > 0), text: () => t().guide.birdheadMatch },
    discard: {
      fits: when(({ tricks }) => tricks.some(({ plays }) => plays.some(({ discard }) => discard))),
      text: () => t().guide.birdheadDiscard,
    },
    trick: { fits: when(({ tricks }) => tricks.length > 2), text: () => t().guide.birdheadTrick },
    ending: { fits: when(({ hand }) => hand.length <= 3), text: () => t().guide.birdheadEnding },
    score: { fits: when(({ round }) => round > 1), text: () => t().guide.birdheadScore },
  },
};
