import { type Signal, signal } from "@preact/signals";

/** A value that outlives the page and is shared between tabs. Where storage is refused, it lasts for the page. */
export function stored<T>(name: string, fallback: T): Signal<T> {
  const key = `cardhall.v1.${name}`;
  const read = (): T => {
    try {
      return (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? fallback;
    } catch {
      return fallback;
    }
  };
  const state = signal(read());
  let inStorage = state.peek();
  state.subscribe((value) => {
    if (value === inStorage) return;
    inStorage = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The page goes on with the value in memory.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === key) state.value = inStorage = read();
  });
  return state;
}
