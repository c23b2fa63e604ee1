import type { AlgolikeView } from "@pb/algolike";
import type { View } from "@pb/game";
import { t } from "../language";
import type { Course } from "./course";

const when = (holds: (table: AlgolikeView) => boolean) => (view: View) =>
  view.table.case === "algolike" && holds(view.table.value);

const hasGuessed = (hit: boolean) => when(({ history }) => history.some((one) => one.seat === 0 && one.hit === hit));

export const algolikeCourse: Course = {
  seed: 21n,
  bots: ["random"],
  lessons: {
    goal: { text: () => t().guide.algolikeGoal },
    order: { text: () => t().guide.algolikeOrder },
    guess: { text: () => t().guide.algolikeGuess },
    hit: { fits: hasGuessed(true), text: () => t().guide.algolikeHit },
    miss: { fits: hasGuessed(false), text: () => t().guide.algolikeMiss },
    deduce: { fits: when(({ history }) => history.length > 1), text: () => t().guide.algolikeDeduce },
    stake: { fits: when(({ cardDrawn }) => !cardDrawn), text: () => t().guide.algolikeStake },
  },
};
