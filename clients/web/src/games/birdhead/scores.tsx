import { t } from "../../language";
import type { TableProps } from "../game";

export function minusTip(): string {
  return t(
    "Minus points, from ending a round with the highest card. The fewest win.",
    "失点：ラウンドの最後の1枚がいちばん大きいと増えます。少ない人の勝ちです。",
  );
}

export function Scores({ view, names }: Pick<TableProps, "view" | "names">) {
  if (view.table.case !== "birdhead") return null;
  const table = view.table.value;
  return (
    <table class="scores">
      <caption>{t(`Round ${table.round} · the game ends at 22`, `第${table.round}ラウンド・22点で終了`)}</caption>
      <thead>
        <tr>
          <td />
          <th
            data-tip={t(
              "The card that each was left with in the round before.",
              "前のラウンドで最後に残ったカードです。",
            )}
          >
            {t("Last card", "前回")}
          </th>
          <th
            data-tip={t("The last cards with which each has lost a round.", "ラウンドに負けて引き取ったカードです。")}
          >
            {t("Kept", "引き取り")}
          </th>
          <th data-tip={minusTip()}>{t("Minus", "マイナス")}</th>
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
