import type { Standing, Tournament } from "@pb/tournament_service";
import { t } from "../language";
import { plainName } from "../table/names";
import { classes } from "../ui/controls";
import { ask } from "../ui/dialog";
import { GamesOf } from "./games";
import { rowClass } from "./standings";
import { pointsName } from "./words";

function Cell({ tournament, row, column }: { tournament: Tournament; row: Standing; column: Standing }) {
  if (row === column) return <td class="own" />;
  const [met = 0, ahead = 0] = [row.met[column.entrant], row.ahead[column.entrant]];
  const pair = t().tournaments.pair(plainName(row), plainName(column));
  const score = `${ahead === 0.5 ? "" : Math.floor(ahead)}${ahead % 1 ? "½" : ""}/${met}`;
  return (
    <td>
      <button
        type="button"
        class={classes("plain", { ahead: ahead > met / 2, behind: ahead < met / 2 })}
        onClick={() =>
          void ask(pair, () => <GamesOf tournament={tournament} entrants={[row.entrant, column.entrant]} />)
        }
      >
        <span class="unseen">{t().tournaments.pairScore(pair, pointsName(ahead), met)}</span>
        <span aria-hidden="true">{met > 0 ? score : "·"}</span>
      </button>
    </td>
  );
}

/** Every entrant has a column, and those in `rows` have a row. */
export function CrossTable({ tournament, rows }: { tournament: Tournament; rows: Standing[] }) {
  const heading = (entrant: Standing) => (
    <span title={plainName(entrant)}>
      <small>{entrant.rank}</small> <bdi>{plainName(entrant)}</bdi>
    </span>
  );
  return (
    <>
      <h2>{t().tournaments.crossTable}</h2>
      <small>{t().tournaments.aboutCrossTable}</small>
      <div class="cross">
        <table aria-label={t().tournaments.crossTable}>
          <thead>
            <tr>
              <td />
              {tournament.standings.map((column) => (
                <th scope="col">{heading(column)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.entrant} class={rowClass(row)}>
                <th scope="row">{heading(row)}</th>
                {tournament.standings.map((column) => (
                  <Cell key={column.entrant} {...{ tournament, row, column }} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
