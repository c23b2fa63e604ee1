import { GameKind } from "@pb/game";
import type { Game } from "../games/game";
import { algolikeCourse } from "./algolike";
import { birdheadCourse } from "./birdhead";
import type { Course } from "./course";
import { duelCourse } from "./duel";

const COURSES: Partial<Record<GameKind, Course>> = {
  [GameKind.DUEL]: duelCourse,
  [GameKind.ALGOLIKE]: algolikeCourse,
  [GameKind.BIRDHEAD]: birdheadCourse,
};

export function courseOf(game: Game): Course | undefined {
  return COURSES[game.kind];
}
