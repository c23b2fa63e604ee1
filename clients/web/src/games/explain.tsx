import { signal } from "@preact/signals";
import type { View } from "@pb/game";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { language } from "../language";

/** A few words beside something on the table. */
interface Note {
  anchor: Element;
  /** Why the card cannot be used. */
  reason?: string;
  /** What the thing is: its `data-tip`. */
  tip?: string;
  /** What else the player can do. */
  more?: string;
}

const HOVER_MS = 400;
const GAP = 6;

const note = signal<Note | undefined>(undefined);

/** The server's reason why a card cannot be used. `card` and `after` are as in `CardReason`. */
export function reasonFor({ words }: View, card: string, after = ""): string | undefined {
  return words?.reasons.find((reason) => reason.after === after && reason.cards.includes(card))?.text;
}

const pieceAt = (place: string) => document.querySelector(`.piece[data-place="${CSS.escape(place)}"]`);

/** Shows a reason beside the card at a place of `Motion`. */
export function sayWhy(place: string, reason: string, more?: string): void {
  const anchor = pieceAt(place);
  if (anchor) note.value = { anchor, reason, more };
}

export function isSayingWhy(place: string): boolean {
  return note.peek()?.reason !== undefined && note.peek()?.anchor === pieceAt(place);
}

/** Above its anchor if there is room, and always inside the window. */
function place(box: HTMLElement, anchor: Element): void {
  const { left, width, top, bottom } = anchor.getBoundingClientRect();
  const within = (start: number, room: number) => `${Math.max(GAP, Math.min(start, room - GAP))}px`;
  const { clientWidth, clientHeight } = document.documentElement;
  const above = top - box.offsetHeight - GAP;
  box.style.left = within(left + (width - box.offsetWidth) / 2, clientWidth - box.offsetWidth);
  box.style.top = within(above >= GAP ? above : bottom + GAP, clientHeight - box.offsetHeight);
}

function Bubble() {
  const box = useRef<HTMLDivElement>(null);
  const shown = note.value;
  useLayoutEffect(() => {
    const follow = () => shown && box.current && place(box.current, shown.anchor);
    follow();
    addEventListener("scroll", follow, true);
    return () => removeEventListener("scroll", follow, true);
  }, [shown]);
  if (!shown) return null;
  return (
    <div class="explanation" ref={box}>
      {shown.reason && <p class="why">{shown.reason}</p>}
      {shown.tip && <p>{shown.tip}</p>}
      {shown.more && <small>{shown.more}</small>}
    </div>
  );
}

/** The tip of what lies under the pointer. A button that can be pressed has only those of its parts. */
function tipAt(target: EventTarget | null): Note | undefined {
  const anchor =
    target instanceof Element && target.closest<HTMLElement>(".room :is([data-tip], button:not([aria-disabled=true]))");
  return anchor && anchor.dataset.tip ? { anchor, tip: anchor.dataset.tip } : undefined;
}

function listen(signal: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let before: Note | undefined;
  const hover = ({ pointerType, target }: PointerEvent) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    const [tip, shown] = [tipAt(target), note.peek()];
    const isKept = shown?.reason ? shown.anchor.contains(target as Node) : shown && shown.anchor === tip?.anchor;
    if (isKept) return;
    note.value = undefined;
    if (tip) timer = setTimeout(() => tip.anchor.isConnected && (note.value = tip), HOVER_MS);
  };
  // This runs after the click's own work, which may have been to say why.
  const touch = ({ target }: MouseEvent) => {
    clearTimeout(timer);
    if (!(target instanceof Element)) return;
    const shown = note.peek();
    if (shown?.reason && shown !== before) note.value = { ...shown, tip: tipAt(target)?.tip };
    else if (target.closest("button:not([aria-disabled=true]), a, label")) note.value = undefined;
    // A zone's name is small, so the whole zone stands for it.
    else
      note.value = tipAt(target) ?? tipAt(target.closest("[role=group]")?.querySelector(":scope > [data-tip]") ?? null);
  };
  addEventListener("pointermove", hover, { signal });
  addEventListener("click", () => (before = note.peek()), { signal, capture: true });
  addEventListener("click", touch, { signal });
  addEventListener("keydown", ({ key }) => (key === "Escape" || key === "Tab") && (note.value = undefined), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

/** Lets a table say why, and explains whatever has a `data-tip` on hover and on touch. The words take no room. */
export function useExplanations(view: View): void {
  useLayoutEffect(() => {
    const [host, left] = [document.body.appendChild(document.createElement("div")), new AbortController()];
    host.setAttribute("aria-live", "polite");
    render(<Bubble />, host);
    listen(left.signal);
    return () => {
      left.abort();
      note.value = undefined;
      render(null, host);
      host.remove();
    };
  }, []);
  // A note outlasts the other seats' moves, so that it can be read.
  useLayoutEffect(() => void (note.value = undefined), [view.decision?.id, view.status, language.value]);
  useLayoutEffect(() => {
    const shown = note.peek();
    note.value = shown?.anchor.isConnected ? { ...shown } : undefined;
  }, [view]);
}
