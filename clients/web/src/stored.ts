import { type Signal, signal } from "@preact/signals";

const PREFIX = "cardhall.v1.";

/** All else belongs to the person who uses the browser, and goes when they leave. */
const DEVICE_SETTINGS = ["language", "pace"];

/** Even naming a storage throws where it is refused. */
type Area = "localStorage" | "sessionStorage";

function read<T>(name: string, fallback: T, area: Area = "localStorage"): T {
  try {
    return (JSON.parse(window[area].getItem(PREFIX + name) ?? "null") as T | null) ?? fallback;
  } catch {
    return fallback;
  }
}

function write(name: string, value: unknown, area: Area = "localStorage"): void {
  try {
    window[area].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The page goes on with the value in memory.
  }
}

/** Changes at each sign-out. A page that was opened before it holds the last user's secrets in memory. */
const session = read("session", 0);
const isOutdated = () => read("session", 0) !== session;

const tabNames: string[] = [];

/** Loading the page again ends its streams and retries, and drops all that it holds. */
function restart(): void {
  window.onbeforeunload = null;
  for (const name of tabNames) write(name, null, "sessionStorage");
  document.body.replaceChildren();
  history.replaceState(null, "", "#/");
  location.reload();
}

// A page that Back restores has missed the storage events.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => isOutdated() && restart());

/** Removes all that the present user has left, in every tab, but for the values in `kept`. */
export function forgetUser(kept: Record<string, unknown>): void {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX) && !DEVICE_SETTINGS.includes(key.slice(PREFIX.length))) localStorage.removeItem(key);
    }
  } catch {
    // Where storage is refused, nothing was left in it.
  }
  for (const [name, value] of Object.entries(kept)) write(name, value);
  write("session", Math.random());
  restart();
}

/** A value that outlives the page and is shared between tabs. Where storage is refused, it lasts for the page. */
export function stored<T>(name: string, fallback: T): Signal<T> {
  const state = signal(read(name, fallback));
  let inStorage = state.peek();
  state.subscribe((value) => {
    // An answer that comes after a sign-out must not put the last user's seats back.
    if (value === inStorage || isOutdated()) return;
    inStorage = value;
    write(name, value);
  });
  const refresh = () => (state.value = inStorage = read(name, fallback));
  addEventListener("storage", (event) => event.key === PREFIX + name && refresh());
  return state;
}

/** A value that outlives a reload, and belongs to this tab alone. */
export function storedForTab<T>(name: string, fallback: T): Signal<T> {
  // A tab that showed another site during a sign-out has kept the last user's value.
  const kept = read<{ session: number; value: T } | null>(name, null, "sessionStorage");
  const state = signal(kept?.session === session ? kept.value : fallback);
  tabNames.push(name);
  state.subscribe((value) => isOutdated() || write(name, { session, value }, "sessionStorage"));
  return state;
}
