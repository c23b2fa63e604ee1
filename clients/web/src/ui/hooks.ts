import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { retrying } from "../api/retry";
import { isInSight } from "../api/tabs";
import { t } from "../language";
import { complain } from "./notices";

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  /** Those for which it was loaded. */
  inputs?: unknown[];
}

/** Loads when `inputs` change, and waits out an outage. The last value stays until the next is there. */
export function useLoad<T>(load: (left: AbortSignal) => Promise<T>, inputs: unknown[] = []): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({});
  useEffect(() => {
    const left = new AbortController();
    retrying(() => load(left.signal), left.signal).then(
      (value) => left.signal.aborted || setState({ value, inputs }),
      (error: unknown) => left.signal.aborted || setState({ error, inputs }),
    );
    return () => left.abort();
  }, inputs);
  return state;
}

/** Like `useLoad`, for what would be untrue of other inputs. Until the answer for these is there, it gives only `last`. */
export function useCurrent<T>(load: (left: AbortSignal) => Promise<T>, inputs: unknown[]): Loaded<T> & { last?: T } {
  const loaded = useLoad(load, inputs);
  return loaded.inputs?.every((input, at) => input === inputs[at]) ? loaded : { last: loaded.value };
}

const LIVE_MS = 2000;

/** Like `useLoad`, and loads again a moment after each answer while the tab is in sight. A later failure is not shown. */
export function useLive<T>(load: () => Promise<T>, inputs: unknown[] = [], isFinal?: (value: T) => boolean): Loaded<T> {
  const [round, setRound] = useState(0);
  const latest = useLoad(load, [round, ...inputs]);
  const value = useRef<T | undefined>(undefined);
  value.current = latest.value ?? value.current;
  const goesOn = isInSight.value && value.current !== undefined && !isFinal?.(value.current);
  useEffect(() => {
    if (!goesOn) return;
    const timer = setTimeout(() => setRound((last) => last + 1), LIVE_MS);
    return () => clearTimeout(timer);
  }, [latest, goesOn]);
  return { value: value.current, error: latest.error };
}

/** Runs one task at a time, and tells the player if it fails. `left` fires when the component goes away. */
export function useTask(): [busy: boolean, run: (task: (left: AbortSignal) => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef<AbortController | null>(null);
  useEffect(() => () => running.current?.abort(), []);
  const run = (task: (left: AbortSignal) => Promise<unknown>) => {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setBusy(true);
    task(signal)
      .catch((error: unknown) => signal.aborted || complain(error))
      .finally(() => {
        running.current = null;
        setBusy(false);
      });
  };
  return [busy, run];
}

/** State that goes back to `initial` whenever `scope` changes, as a half-made choice does with each decision. */
export function useScoped<T>(scope: unknown, initial: T): [T, (value: T) => void] {
  const [state, setState] = useState({ scope, value: initial });
  return [state.scope === scope ? state.value : initial, (value) => setState({ scope, value })];
}

/** Renders again every `ms` while `running`, and gives how often it has. */
export function useTicks(running: boolean, ms = 250): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTicks((last) => last + 1), ms);
    return () => clearInterval(timer);
  }, [running]);
  return ticks;
}

/** An input for `useLoad`, for what changes while it is looked at, such as who is online. */
export function useRefreshes(): number {
  return useTicks(isInSight.value, 5000);
}

const titles = new Set<{ text: string }>();

/** Names in the tab's title what waits for the player. */
export function useTitle(text: string | false): void {
  useEffect(() => {
    if (!text) return;
    const own = { text };
    const show = () => {
      const parts = new Set([...titles].map((title) => title.text));
      document.title = [...parts, "Cardhall"].join(t().common.dot);
    };
    titles.add(own);
    show();
    return () => {
      titles.delete(own);
      show();
    };
  }, [text]);
}

export function useEscape(onEscape: () => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]")) onEscape();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
