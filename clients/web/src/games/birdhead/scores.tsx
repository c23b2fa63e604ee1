import { t } from "../../language";
import type { TableProps } from "../game";

export function Scores({ view, names }: Pick<TableProps, "view" | "names">) {
  if (view.table.case !== "birdhead") return null;
  const table = view.table.value;
  return (
    <table class="scores">
      <caption>{t().birdhead.scoresCaption(table.round)}</caption>
      <thead>
        <tr>
          <td />
          <th data-tip={t().birdhead.aboutLastCard}>{t().birdhead.lastCard}</th>
          <th data-tip={t().birdhead.aboutKept}>{t().birdhead.kept}</th>
          <th data-tip={t().birdhead.aboutMinusPoints}>{t().birdhead.minus}</th>
        </tr>
      </thead>
      <tbody>
        {table.sides.map(({ minusCards, minusPoints }, seat) => (
          <tr class={seat === names.you ? "you" : undefined}>
            <th scope="row">
              <bdi>{names.who(seat)}</bdi>
            </th>
            <td>{table.lastCards[seat] ?? "–"}</td>
            <td>{minusCards.join("+") || "–"}</td>
            <td>
              <b>{minusPoints}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
