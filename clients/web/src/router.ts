import { signal } from "@preact/signals";

// Routes live in the fragment, which a browser never sends: an invite link reaches no server's log.

function parse(): string[] {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [location.hash];
  }
}

export const route = signal(parse());

addEventListener("hashchange", () => (route.value = parse()));

export function href(...parts: (string | number)[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(...parts: (string | number)[]): void {
  location.assign(href(...parts));
}

/** Like `go`, but Back does not return to the page that is left. */
export function redirect(...parts: (string | number)[]): void {
  location.replace(href(...parts));
}
