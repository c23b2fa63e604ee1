import { EndReason, type View } from "@pb/game";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language";
import { PlayerLink } from "../players/link";
import { BotBadge, Button, classes } from "../ui/controls";
import { useEscape } from "../ui/hooks";
import { Clock } from "./clock";
import { levelName, type Names } from "./names";

interface PlateProps {
  view: View;
  names: Names;
  seat: number;
  children?: ComponentChildren;
}

/** Who sits at a seat, whether they must act, and their clock. */
export function Plate({ view, names, seat, children }: PlateProps) {
  const info = view.seats[seat];
  if (!info) return null;
  return (
    <div class={classes("plate", { acting: info.toAct })} data-place={`seat-${seat}`}>
      <PlayerLink class="name" playerId={names.playerId(seat)} name={names.who(seat)} />
      {info.toAct && <span class="unseen">{t().table.toAct}</span>}
      {info.bot && !(info.builtIn && levelName(info.name)) && <BotBadge builtIn={info.builtIn} />}
      {info.left !== EndReason.UNSPECIFIED && <span class="badge">{t().table.left}</span>}
      {children}
      {!info.builtIn && !view.result && <Clock view={view} seat={seat} />}
    </div>
  );
}

let lastInput = "";
addEventListener("keydown", () => (lastInput = "keyboard"));
addEventListener("pointerdown", (event) => (lastInput = event.pointerType));

const ANSWERS = [".prompt .primary:not([aria-disabled=true])", ".prompt .offered", ".offered", ".prompt button"];

/**
 * What the player is asked. Each new question takes the keyboard to its likeliest answer, and a move that is dropped
 * takes it back to the card that had been picked up.
 */
export function Prompt({ question, children }: { question: string; children?: ComponentChildren }) {
  const element = useRef<HTMLElement>(null);
  const last = useRef<{ question?: string; picked?: HTMLElement }>({});
  useLayoutEffect(() => {
    const area = element.current?.parentElement;
    if (!area) return;
    const before = last.current;
    const picked = [...area.querySelectorAll<HTMLElement>(".selected")].at(-1);
    last.current = { question, picked };
    const focus = document.activeElement;
    // A page opens with the focus on <main>, and a control that goes away leaves it on <body>.
    const isLost = focus?.contains(area);
    if (lastInput !== "keyboard" || !(isLost || (question !== before.question && area.contains(focus)))) return;
    const putBack = !picked && before.picked?.matches(".play-area .offered") ? before.picked : undefined;
    (putBack ?? ANSWERS.map((answer) => area.querySelector<HTMLElement>(answer)).find(Boolean))?.focus();
  });
  return (
    <section class="prompt asking" ref={element} aria-label={t().table.yourDecision}>
      <p class="question" role="alert">
        {question}
      </p>
      {children}
    </section>
  );
}

export function NeverMind({ onClick }: { onClick: () => void }) {
  useEscape(onClick);
  return (
    <Button class="never-mind" onClick={onClick}>
      {t().common.neverMind}
    </Button>
  );
}

interface PieceProps {
  class: string;
  label: string;
  /** See `Motion`. */
  place?: string;
  from?: string;
  /** It can be part of a legal action. */
  offered?: boolean;
  selected?: boolean;
  hinted?: boolean;
  onClick?: () => void;
  onPreview?: () => void;
  children: ComponentChildren;
}

/** A card on the table. */
export function Piece({ label, place, from = "", offered, selected, hinted, onClick, onPreview, ...rest }: PieceProps) {
  return (
    <button
      type="button"
      class={classes(`piece ${rest.class}`, { offered, selected, hinted })}
      data-place={place}
      data-from={from}
      aria-pressed={offered || selected ? Boolean(selected) : undefined}
      aria-disabled={!onClick}
      tabIndex={onClick ? 0 : -1}
      // A double click picks a card once. Quick taps on neighbouring cards count as a double tap, and must both work.
      onClick={(event) => (event.detail !== 2 || lastInput === "touch") && onClick?.()}
      onPointerEnter={onPreview}
      onFocus={onPreview}
    >
      <span class="unseen">{hinted ? t().table.hinted(label) : label}</span>
      {rest.children}
    </button>
  );
}

/** Words called across the table. The log says the same to a screen reader. */
export function Call({ tone = "", children }: { tone?: string; children: ComponentChildren }) {
  return (
    <div class={`call ${tone}`} aria-hidden="true">
      {children}
    </div>
  );
}
