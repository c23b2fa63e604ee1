import type { Action, Event, GameKind, View } from "@pb/game";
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

export interface LogLine {
  text: string;
  /** It begins a turn or a round. */
  heading?: boolean;
}

/** All that the client knows of one kind of game. */
export interface Game {
  kind: GameKind;
  slug: string;
  title: () => string;
  blurb: () => string;
  rules: () => string;
  Cover: ComponentType;
  Table: ComponentType<TableProps>;
  /** Stands beside the table, above the log. */
  Aside?: ComponentType<Pick<TableProps, "view" | "names">>;
  /** Splits a step into moments that can be followed. The last shows the step's own view. */
  beats: (step: Step, before: View | undefined) => Beat[];
  describe: (detail: Event["detail"], names: Names) => LogLine | undefined;
  /** A seat's score, for the final ranking. */
  score?: (view: View, seat: number) => string;
}
