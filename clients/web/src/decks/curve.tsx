import { CardType } from "@pb/deck";
import { cardCount, t } from "../language";
import { printed } from "./card";
import { catalogue } from "./catalogue";
import { type List, sizeOf } from "./draft";
import { COSTS, TOP_COST } from "./search";

const TALLEST_PX = 44;

/** It is counted in the browser, so that it follows each press, also offline. */
export function Curve({ list }: { list: List }) {
  const known = list.cards.flatMap((entry) => {
    const card = catalogue.value.find(entry.name);
    return card && card.cardType !== CardType.FIRST_ENERGY ? { ...entry, cost: printed(card).cost } : [];
  });
  const counts = COSTS.map(([step]) =>
    sizeOf({ cards: known.filter(({ cost }) => Math.min(cost, TOP_COST) === step) }),
  );
  const mean = known.reduce((sum, { cost, count }) => sum + cost * count, 0) / sizeOf({ cards: known });
  return (
    <figure class="energy-curve">
      <figcaption>
        <span>{t().decks.energyCurve}</span>
        {known.length > 0 && <span>{t().decks.meanCost(mean.toFixed(1))}</span>}
      </figcaption>
      <div class="curve">
        {COSTS.map(([cost, label]) => (
          <div role="img" aria-label={t().decks.costLabel(label) + cardCount(counts[cost] ?? 0)}>
            <small>{counts[cost] || ""}</small>
            <i style={{ height: `${(TALLEST_PX * (counts[cost] ?? 0)) / Math.max(1, ...counts)}px` }} />
            {label}
          </div>
        ))}
      </div>
    </figure>
  );
}
