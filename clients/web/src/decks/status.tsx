import type { DeckProblem } from "@pb/deck";
import type { ComponentChildren } from "preact";
import { deckApi } from "../api/client";
import { explain } from "../api/errors";
import { IN_TIME, stalledCalls } from "../api/retry";
import { cardCount, t } from "../language";
import { useCurrent } from "../ui/hooks";
import { type List, sizeOf } from "./draft";
import { Problems, Verdict } from "./problems";

interface Check {
  /** Whether `problems` are those of the list as it is now. */
  isCurrent: boolean;
  problems: DeckProblem[];
  error: unknown;
}

/** The last problems stay while an answer is on its way, so that they do not flicker, but not through an outage. */
export function useCheck(list: List): Check {
  const { value, last, error } = useCurrent(() => deckApi.checkDeck({ list }, IN_TIME), [JSON.stringify(list)]);
  const shown = value ?? (stalledCalls.value > 0 ? undefined : last);
  return { isCurrent: value !== undefined, problems: shown?.problems ?? [], error };
}

/** The bar at the foot of the screen. Its size is fixed, whatever it has to say. */
export function DeckStatus({ list, check, children }: { list: List; check: Check; children: ComponentChildren }) {
  const { isCurrent, problems, error } = check;
  return (
    <div class="deck-status">
      <p role="status">
        <b>{cardCount(sizeOf(list))}</b>{" "}
        {isCurrent ? <Verdict problems={problems} /> : <span class="badge">{t().decks.notChecked}</span>}
      </p>
      <div role="status" aria-label={t().decks.problems} aria-busy={!isCurrent && error === undefined} tabIndex={0}>
        <Problems problems={problems} />
        {error !== undefined && <p class="problem">{explain(error)}</p>}
      </div>
      {children}
    </div>
  );
}
