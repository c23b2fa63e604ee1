import { batch, signal } from "@preact/signals";
import type { Event, View } from "@pb/game";
import type { Beat, Game, Step } from "../games/game";
import { stored } from "../stored";
import { msUntil } from "./clock";

/** Multiplies every pause. 0 shows each step as soon as it comes. */
export const pace = stored("pace", 1);

/** Built-in bots answer at once, so steps queue here and reach the table at a speed that a person can follow. */
export class Pacer {
  readonly view = signal<View | undefined>(undefined);
  readonly cue = signal<Event | undefined>(undefined);
  readonly log = signal<Event[]>([]);
  readonly running = signal(false);
  /** A floor under the chosen pace. */
  fastest = 0;
  private queue: Beat[] = [];
  private latest: View | undefined;
  private isSkipping = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly game: Game) {}

  /** Shows a position at once, and forgets what was queued. */
  jump(view: View, log: Event[]): void {
    this.stop();
    this.latest = view;
    batch(() => {
      this.view.value = view;
      this.log.value = log;
    });
  }

  /** Adds to the log what happened before the position shown. */
  recall(events: Event[]): void {
    this.log.value = [...this.log.peek(), ...events];
  }

  push(step: Step): void {
    // A spectator in a crowd gets several steps in one, and then there is no position just before to act out from.
    const before = this.latest?.version === step.view.version - 1 ? { ...this.latest, decision: undefined } : undefined;
    this.queue.push(...(step.view.table.case ? this.game.beats(step, before) : [{ ...step, ms: 0 }]));
    this.latest = step.view;
    if (!this.running.peek()) this.advance();
  }

  /** Takes the deadlines of a fresher view of a step that has already come. */
  retime(fresh: View): void {
    const retimed = (view: View): View => {
      if (view.version !== fresh.version) return view;
      const seats = view.seats.map((info, seat) => ({ ...info, deadline: fresh.seats[seat]?.deadline }));
      return { ...view, seats, decision: view.decision && { ...view.decision, deadline: fresh.decision?.deadline } };
    };
    this.queue = this.queue.map((beat) => ({ ...beat, view: retimed(beat.view) }));
    this.latest &&= retimed(this.latest);
    this.view.value &&= retimed(this.view.value);
  }

  /** Takes the words of `steps`, which tell the game again from its set-up, and leaves all else as it is. */
  reword(steps: Step[]): void {
    const fresh = steps.flatMap((step) => step.events).values();
    const views = new Map(steps.map(({ view }) => [view.version, view]));
    const retold = (events: Event[]) => events.map((event) => fresh.next().value ?? event);
    const reworded = (view: View): View => {
      const { words, layout } = views.get(view.version) ?? view;
      return { ...view, words, layout };
    };
    batch(() => {
      this.log.value = retold(this.log.peek());
      this.queue = this.queue.map((beat) => ({ ...beat, events: retold(beat.events), view: reworded(beat.view) }));
      this.view.value &&= reworded(this.view.value);
    });
  }

  /** Shows what is queued, and all that comes later, without a pause. */
  skipToEnd(): void {
    this.isSkipping = true;
    this.advance();
  }

  /** Cuts the current pause short. */
  advance(): void {
    clearTimeout(this.timer);
    batch(() => {
      for (let beat = this.queue.shift(); beat; beat = this.queue.shift()) {
        this.view.value = beat.view;
        this.recall(beat.events);
        const ms = beat.ms * Math.max(pace.peek(), this.fastest) * this.urgency();
        if (ms === 0) continue;
        this.cue.value = beat.cue ?? beat.events.at(-1);
        this.running.value = true;
        this.timer = setTimeout(() => this.advance(), ms);
        return;
      }
      this.stop();
    });
  }

  stop(): void {
    clearTimeout(this.timer);
    this.queue = [];
    this.cue.value = undefined;
    this.running.value = false;
  }

  /** Watching should not use up the time of a player whose clock already runs, or who will soon forfeit. */
  private urgency(): number {
    if (this.isSkipping) return 0;
    const deadline = this.latest?.decision?.deadline;
    return deadline && (this.latest?.perDecision || msUntil(deadline) < 60_000) ? 0.4 : 1;
  }
}
