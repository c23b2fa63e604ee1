import { type LayoutCard, type LayoutCounter, LayoutShape, type LayoutZone } from "@pb/layout";
import type { ComponentChildren } from "preact";
import { CardBack } from "../../art/back";
import { cardCount } from "../../language";
import { classes } from "../../ui/controls";

/** Of more face-down cards than this, only the number tells. */
const MOST_BACKS = 6;

/** The cards that are drawn one by one: of a pile, only the top. */
export function visibleCards({ shape, cards }: LayoutZone): LayoutCard[] {
  return shape === LayoutShape.PILE ? cards.slice(-1) : cards;
}

export function Counters({ counters }: { counters: LayoutCounter[] }) {
  if (counters.length === 0) return null;
  return (
    <dl class="counters">
      {counters.map(({ label, value }) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface ZoneProps {
  zone: LayoutZone;
  /** Its name for a screen reader, with its owner's. */
  label: string;
  draw: (card: LayoutCard) => ComponentChildren;
}

export function Zone({ zone, label, draw }: ZoneProps) {
  const { shape, cards, hidden } = zone;
  const [isPile, isHand, count] = [shape === LayoutShape.PILE, shape === LayoutShape.HAND, cards.length + hidden];
  const backs = isPile ? Number(cards.length === 0 && hidden > 0) : Math.min(hidden, MOST_BACKS);
  return (
    <div class={classes("layout-zone", { held: isHand, stacked: isPile && count > 1 })} role="group" aria-label={label}>
      <div class="layout-cards">
        {backs > 0 && (
          <div class="layout-backs" role="img" aria-label={cardCount(hidden)}>
            {Array.from({ length: backs }, CardBack)}
            {!isPile && hidden > 1 && <b>{hidden}</b>}
          </div>
        )}
        {visibleCards(zone).map(draw)}
        {count === 0 && !isHand && <div class="vacancy" />}
      </div>
      <p class="zone-label">
        {zone.label} {isPile && <b>{count}</b>}
      </p>
    </div>
  );
}
