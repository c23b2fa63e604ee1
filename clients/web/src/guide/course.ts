import type { Action, View } from "@pb/game";

/** One idea. It is taught at the first decision that it fits, so no move can lead the guide astray. */
export interface Lesson {
  /** Absent fits any decision. `advice` is the move that the star suggests. */
  fits?: (view: View, advice: Action["action"] | undefined) => boolean;
  text: () => string;
}

/** A guided first game: a fixed deal against bots, with the learner in the first seat. */
export interface Course {
  /** Chosen so that the hints lead through most lessons to a quick win. A browser test follows them. */
  seed: bigint;
  bots: string[];
  /** A starter deck for each seat. */
  decks?: string[];
  /** By name. Of those that fit a decision, the first comes first. */
  lessons: Record<string, Lesson>;
}
