import { t } from "../../language";
import type { TableProps } from "../game";

export function Scores({ view, names }: Pick<TableProps, "view" | "names">) {
  if (view.table.case !== "birdhead") return null;
  const table = view.table.value;
  return (
    <table class="scores">
      <caption>{t(`Round ${table.round} · the game ends at 22`, `第${table.round}ラウンド・22点で終了`)}</caption>
      <thead>
        <tr>
          <td />
          <th>{t("Last card", "前回")}</th>
          <th>{t("Kept", "引き取り")}</th>
          <th>{t("Minus", "マイナス")}</th>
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
