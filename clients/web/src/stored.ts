import { type Signal, signal } from "@preact/signals";

const PREFIX = "cardhall.v1.";

/** All else belongs to the person who uses the browser, and goes when they leave. */
const DEVICE_SETTINGS = ["language", "pace"];

function read<T>(name: string, fallback: T): T {
  try {
    return (JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") as T | null) ?? fallback;
  } catch {
    return fallback;
  }
}

function write(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The page goes on with the value in memory.
  }
}

/** Changes at each sign-out. A page that was opened before it holds the last user's secrets in memory. */
const session = read("session", 0);
const isOutdated = () => read("session", 0) !== session;

/** Loading the page again ends its streams and retries, and drops all that it holds. */
function restart(): void {
  window.onbeforeunload = null;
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
