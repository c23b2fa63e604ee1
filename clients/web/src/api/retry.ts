import { type CallOptions, Code, ConnectError } from "@connectrpc/connect";
import { signal } from "@preact/signals";

/** How many calls are waiting for the server to come back. */
export const stalledCalls = signal(0);

/** A failed fetch is UNKNOWN, and a stream that is cut in mid-message has no status from the server at all. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  const { code, metadata } = error;
  return (
    code === Code.Unavailable ||
    code === Code.DeadlineExceeded ||
    (!metadata.has("content-type") && !metadata.has("grpc-status"))
  );
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Repeats a call that is safe to repeat until the server answers it, or `abort` fires.
 * A stream calls `connected` when a message arrives, so that it does not count as stalled while it runs.
 */
export async function retrying<T>(call: (connected: () => void) => Promise<T>, abort?: AbortSignal): Promise<T> {
  let failures = 0;
  const connected = () => {
    if (failures > 0) stalledCalls.value -= 1;
    failures = 0;
  };
  try {
    for (;;) {
      abort?.throwIfAborted();
      try {
        return await call(connected);
      } catch (error) {
        if (abort?.aborted || !isOutage(error)) throw error;
      }
      if (failures === 0) stalledCalls.value += 1;
      failures += 1;
      await sleep(Math.min(250 * failures, 1000));
    }
  } finally {
    connected();
  }
}

/** An answer can be lost without the connection closing. */
export const IN_TIME: CallOptions = { timeoutMs: 15_000 };

/** Like `retrying`, for a short call, which is also sent again when its answer is overdue. */
export function resending<T>(call: (options: CallOptions) => Promise<T>, abort?: AbortSignal): Promise<T> {
  return retrying(() => call(IN_TIME), abort);
}

/** Heartbeats come at least every 15 seconds. */
const SILENCE_MS = 40_000;

/** Reads a stream, and fails as an outage if it falls silent, as it does after a laptop has slept. */
export async function* heeding<T>(open: (signal: AbortSignal) => AsyncIterable<T>, abort: AbortSignal) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  abort.throwIfAborted();
  let timer = setTimeout(hangUp, SILENCE_MS);
  abort.addEventListener("abort", hangUp);
  try {
    for await (const message of open(line.signal)) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE_MS);
      yield message;
    }
  } finally {
    clearTimeout(timer);
    abort.removeEventListener("abort", hangUp);
    hangUp();
  }
}
