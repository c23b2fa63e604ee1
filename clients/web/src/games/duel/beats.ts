import { type DuelEvent, DuelTurnPhase } from "@pb/duel";
import type { Event, View } from "@pb/game";
import type { Beat, Step } from "../game";

function duelEvent({ detail }: Event): DuelEvent | undefined {
  return detail.case === "duel" ? detail.value : undefined;
}

/** How long an event holds the table. 0 lets it pass with the next. */
function pause({ seat, event }: DuelEvent, viewer: number | undefined, later: (DuelEvent | undefined)[]): number {
  const own = seat === viewer;
  switch (event.case) {
    case "phaseBegan":
      return event.value.phase === DuelTurnPhase.START ? 850 : 400;
    case "throwsShown":
      return 1400;
    case "firstEnergyOpened":
      return later.some((next) => next?.event.case === "firstEnergyOpened") ? 0 : 1700;
    case "summoned":
    case "tacticsPlayed":
      return own ? 0 : 1500;
    case "abilityBegan":
      return own ? 0 : 1100;
    case "attacked":
      return own ? 550 : 1100;
    case "guarded":
    case "battled":
      return 900;
    default:
      return 0;
  }
}

/** These lead up to a change, and are acted out on the position before it. */
function isPrelude({ event }: DuelEvent): boolean {
  if (event.case === "phaseBegan")
    return event.value.phase === DuelTurnPhase.END || event.value.phase === DuelTurnPhase.START;
  return event.case === "attacked" || event.case === "guarded" || event.case === "battled";
}

export function beats({ events, view }: Step, before: View | undefined): Beat[] {
  const details = events.map(duelEvent);
  const after = { ...view, decision: undefined };
  const split: Beat[] = [];
  let shown = before ?? after;
  let start = 0;
  details.forEach((detail, at) => {
    if (!detail) return;
    if (!isPrelude(detail)) shown = after;
    const ms = pause(detail, view.seat, details.slice(at + 1));
    if (ms === 0) return;
    split.push({ view: shown, events: events.slice(start, at + 1), ms });
    start = at + 1;
  });
  const isSettled = split.at(-1)?.view === after;
  return [...split, { view, events: events.slice(start), ms: isSettled || events.length === 0 ? 0 : 600 }];
}
