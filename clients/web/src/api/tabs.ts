import { computed, signal } from "@preact/signals";

const visibility = signal(document.visibilityState);
document.addEventListener("visibilitychange", () => (visibility.value = document.visibilityState));

export const isInSight = computed(() => visibility.value === "visible");

/** The pause between two looks at games that have no stream. A hidden tab looks too, since its title tells of a turn. */
export const lookAgainMs = () => (isInSight.peek() ? 2000 : 5000);

/** A tab that was killed or frozen says nothing. A stream has a heartbeat every 10 seconds. */
const SILENCE_MS = 25_000;

/** Without a message, it says that the sender has stopped reading. */
interface Post<T> {
  since: number;
  message?: T;
}

/**
 * Reads a stream once for all of this browser's tabs, because over HTTP/1 they share six connections.
 * The tab that was opened or shown last reads it, and passes each message on. The stream must open with all that a
 * new tab needs to know. Web Locks would not do: plain HTTP has none, and a frozen tab keeps its lock.
 */
export function shareStream<T>(
  name: string,
  read: (pass: (message: T) => void, left: AbortSignal) => Promise<unknown>,
  onMessage: (message: T) => void,
): () => void {
  const channel = new BroadcastChannel(name);
  const post = (sent: Post<T>) => channel.postMessage(sent);
  let reading: AbortController | undefined;
  let since = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const standBy = () => {
    reading?.abort();
    reading = undefined;
    clearTimeout(timer);
    timer = setTimeout(takeOver, SILENCE_MS);
  };
  const takeOver = () => {
    if (reading) return;
    const { signal: left } = (reading = new AbortController());
    since = Math.max(since, Date.now()) + Math.random();
    const pass = (message: T) => {
      if (left.aborted) return;
      post({ since, message });
      onMessage(message);
    };
    // After a refusal, as for too many streams, it is tried again later.
    read(pass, left).catch(() => left.aborted || standBy());
  };
  const leave = () => {
    if (reading) post({ since });
    standBy();
  };
  channel.onmessage = ({ data }: MessageEvent<Post<T>>) => {
    if (data.message === undefined) return takeOver();
    if (reading && data.since < since) return;
    since = data.since;
    standBy();
    onMessage(data.message);
  };

  takeOver();
  const ignoreSight = isInSight.subscribe((isSeen) => isSeen && takeOver());
  addEventListener("pagehide", leave);
  return () => {
    leave();
    clearTimeout(timer);
    ignoreSight();
    removeEventListener("pagehide", leave);
    channel.close();
  };
}
