import { signal } from "@preact/signals";
import type { DuelCard } from "@pb/duel";
import type { View } from "@pb/game";
import { CardDetail } from "../../decks/card";
import { t } from "../../language";
import { subjectOfCard } from "./offers";

/** The card under the pointer or the keyboard's focus, and the view in which it was. */
export const previewed = signal<{ card: DuelCard; view: View } | undefined>(undefined);

/** That card as it is now, unless it has gone out of sight. */
function present({ gameId, table }: View): DuelCard | undefined {
  const seen = previewed.value;
  if (seen?.view.gameId !== gameId || table.case !== "duel") return undefined;
  if (seen.view.table.value === table.value) return seen.card;
  return table.value.sides
    .flatMap((side) => [...side.hand, ...side.fZone, ...side.sZone, ...side.xZone, ...side.graveyard])
    .find((card) => card.cardId && subjectOfCard(card) === subjectOfCard(seen.card));
}

export function Preview({ view }: { view: View }) {
  const card = present(view);
  return (
    <aside class="panel preview" aria-hidden="true">
      {card ? <CardDetail card={card} /> : <p class="muted">{t().duel.emptyPreview}</p>}
    </aside>
  );
}
