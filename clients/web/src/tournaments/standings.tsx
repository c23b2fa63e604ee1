import { EntrantStatus, type Standing, type Tournament, TournamentFormat } from "@pb/tournament_service";
import { player } from "../api/identity";
import { t } from "../language";
import { PlayerLink } from "../players/link";
import { plainName } from "../table/names";
import { BotBadge } from "../ui/controls";
import { pointsName } from "./words";

function note({ status, byes }: Standing): string | undefined {
  if (status === EntrantStatus.INVITED) return t().tournaments.noAnswer;
  if (status === EntrantStatus.WITHDRAWN) return t().tournaments.withdrew;
  if (status === EntrantStatus.REMOVED) return t().tournaments.removed;
  if (byes > 0) return t().tournaments.byes(byes);
}

export function EntrantName({ entrant }: { entrant: Standing }) {
  const noted = note(entrant);
  return (
    <>
      <PlayerLink playerId={entrant.playerId} name={plainName(entrant)} />{" "}
      {entrant.bot && <BotBadge builtIn={entrant.builtIn} />} {noted && <span class="badge">{noted}</span>}
    </>
  );
}

export const rowClass = ({ playerId }: Standing) => (playerId === player.value?.id ? "you" : undefined);

const percent = (share: number) => Math.round(share * 100);

export function Standings({ tournament, rows }: { tournament: Tournament; rows: Standing[] }) {
  const isSwiss = tournament.terms?.format === TournamentFormat.SWISS;
  const tieBreak = isSwiss ? t().tournaments.buchholz : t().tournaments.sonnebornBerger;
  return (
    <>
      <table class="ladder standings" aria-label={t().common.standings}>
        <thead>
          <tr>
            <th>{t().common.rank}</th>
            <th>{t().tournaments.entrant}</th>
            <th>{t().tournaments.points}</th>
            <th>{t().tournaments.winShare}</th>
            <th>{t().common.games}</th>
            <th>{t().tournaments.forfeits}</th>
            <th>{t().tournaments.tieBreak}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.entrant} class={rowClass(row)}>
              <td>{row.rank}</td>
              <th scope="row">
                <EntrantName entrant={row} />
              </th>
              <td>
                <b>{pointsName(row.points)}</b>
              </td>
              <td>
                {row.games === 0 ? "–" : `${percent(row.winShare)}% `}
                {row.games > 0 && <small>{`${percent(row.low)}–${percent(row.high)}`}</small>}
              </td>
              <td>{row.games}</td>
              <td>{row.forfeits}</td>
              <td>{pointsName(row.tieBreak)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>{t().tournaments.aboutPoints(tieBreak)}</small>
    </>
  );
}
