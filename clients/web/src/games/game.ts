import type { Action, Event, View } from "@pb/game";
import type { GameKindInfo } from "@pb/game_service";
import type { ComponentType } from "preact";
import type { Names } from "../table/names";

/** One stored step: what happened, and the game just after it. */
export interface Step {
  events: Event[];
  view: View;
}

/** A moment of a step, which stays on the table for `ms` at the normal pace. */
export interface Beat extends Step {
  ms: number;
  /** The event that it acts out, if that is not the last of `events`. */
  cue?: Event;
}

export interface TableProps {
  game: GameKindInfo;
  view: View;
  /** The event being acted out just now. */
  cue: Event["detail"] | undefined;
  names: Names;
  /** The seat drawn at the bottom. */
  near: number;
  /** Empty unless the player may act just now. */
  legal: Action["action"][];
  hint: Action["action"] | undefined;
  send: (action: Action["action"]) => void;
}

/** How the client shows one kind of game. */
export interface Look {
  /** The CSS class of its tile and its room. */
  style: string;
  Cover: ComponentType<{ title: string }>;
  Table: ComponentType<TableProps>;
  /** Stands beside the table, above the log. */
  Aside?: ComponentType<Pick<TableProps, "view" | "names">>;
  /** Splits a step into moments that can be followed. The last shows the step's own view. */
  beats: (step: Step, before: View | undefined) => Beat[];
  /** Whether the event begins a turn or a round, and so is a heading in the log. */
  isHeading?: (detail: Event["detail"]) => boolean;
  /** The set-up offers all its bots, and not only the levels. */
  offersEveryBot?: boolean;
  /** A seat's score, for the final ranking. */
  score?: (view: View, seat: number) => string;
}

/** A game as the server lists it, in the reader's language, with its look. */
export type Game = GameKindInfo & Look;
