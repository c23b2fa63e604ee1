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

let mayLeave: (() => Promise<boolean>) | undefined;

/** Asks before the page is left, until what this gives is called. Of a tab that closes, the browser itself asks. */
export function askBeforeLeaving(question: () => Promise<boolean>): () => void {
  mayLeave = question;
  window.onbeforeunload = (event) => event.preventDefault();
  return () => {
    mayLeave = undefined;
    window.onbeforeunload = null;
  };
}

async function navigate({ oldURL, newURL }: HashChangeEvent): Promise<void> {
  if (mayLeave) {
    history.replaceState(null, "", oldURL);
    if (!(await mayLeave())) return;
    history.replaceState(null, "", newURL);
  }
  route.value = parse();
}

addEventListener("hashchange", (event) => void navigate(event));

export function href(...parts: (string | number)[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(...parts: (string | number)[]): void {
  location.assign(href(...parts));
}

/** Safari refuses more than 100 changes of the address in 30 seconds. */
const SETTLE_MS = 350;

/** Notes in the address where the reader is within the page, unless what this gives is called first. */
export function keepInAddress(address: string): () => void {
  const from = location.hash;
  const timer = setTimeout(() => location.hash === from && history.replaceState(null, "", address), SETTLE_MS);
  return () => clearTimeout(timer);
}

/** Like `go`, but Back does not return to the page that is left. */
export function redirect(...parts: (string | number)[]): void {
  location.replace(href(...parts));
}
