import { EntrantStatus, type Standing, type Tournament, TournamentFormat } from "@pb/tournament_service";
import { player } from "../api/identity";
import { t } from "../language";
import { PlayerLink } from "../players/link";
import { plainName } from "../table/names";
import { BotBadge } from "../ui/controls";
import { pointsName } from "./words";

function note({ status, byes }: Standing): string | undefined {
  if (status === EntrantStatus.INVITED) return t("no answer", "返事なし");
  if (status === EntrantStatus.WITHDRAWN) return t("withdrew", "辞退");
  if (status === EntrantStatus.REMOVED) return t("removed", "取り消し");
  if (byes > 0) return t(`${byes} ${byes === 1 ? "bye" : "byes"}`, `不戦勝${byes}`);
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
  const tieBreak = isSwiss ? t("Buchholz", "ブッフホルツ") : t("Sonneborn-Berger", "ソンネボルン・ベルガー");
  return (
    <>
      <table class="ladder standings" aria-label={t("Standings", "順位表")}>
        <thead>
          <tr>
            <th>{t("Rank", "順位")}</th>
            <th>{t("Entrant", "参加者")}</th>
            <th>{t("Points", "勝ち点")}</th>
            <th>{t("Win share", "勝率")}</th>
            <th>{t("Games", "対戦数")}</th>
            <th>{t("Forfeits", "棄権")}</th>
            <th>{t("Tie-break", "タイブレーク")}</th>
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
      <small>
        {t(
          `A game gives the share of its opponents beaten. The win share has its 95% interval. A forfeit is an absence, a loss on time or a resignation. Ties go by ${tieBreak}, then by fewer forfeits.`,
          `勝ち点は、各ゲームで自分より下位だった相手の割合の合計です。勝率には95%区間を添えています。棄権は不戦敗・時間切れ・投了の数です。同点なら${tieBreak}方式のタイブレーク、次に棄権の少なさで決めます。`,
        )}
      </small>
    </>
  );
}
