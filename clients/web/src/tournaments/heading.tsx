import { timestampMs } from "@bufbuild/protobuf/wkt";
import { type Tournament, TournamentStatus } from "@pb/tournament_service";
import { dateName, t } from "../language";
import { PlayerLink } from "../players/link";
import { classes } from "../ui/controls";
import { duplicateWarning, entrantCount, statusName, termsOf, titleOf } from "./words";

export function StatusBadge({ tournament }: { tournament: Tournament }) {
  const { status } = tournament;
  const looks = { wish: status === TournamentStatus.WAITING, good: status === TournamentStatus.RUNNING };
  return <span class={classes("badge", looks)}>{statusName(tournament)}</span>;
}

export function Terms({ tournament }: { tournament: Tournament }) {
  return (
    <>
      <div class="row terms">
        {termsOf(tournament).map((term) => (
          <span class="badge">{term}</span>
        ))}
      </div>
      {tournament.terms?.duplicate && <small>{duplicateWarning()}</small>}
    </>
  );
}

function progress({ status, byCode, waitEndTime, gamesFinished, gamesPlanned, round }: Tournament): string {
  if (status !== TournamentStatus.WAITING) {
    const games = t().tournaments.gamesFinished(gamesFinished, gamesPlanned);
    return round > 0 ? `${t().tournaments.round(round)} · ${games}` : games;
  }
  if (byCode) return t().tournaments.theOrganiserStartsIt;
  const time = dateName(waitEndTime ? timestampMs(waitEndTime) : 0);
  return t().tournaments.startsWhenAllAnswered(time);
}

export function Heading({ tournament }: { tournament: Tournament }) {
  return (
    <>
      <h1>
        <bdi>{titleOf(tournament)}</bdi> <StatusBadge tournament={tournament} />
      </h1>
      <p class="muted">
        {t().tournaments.organiser}
        <PlayerLink playerId={tournament.organiserId} name={tournament.organiser} /> · {entrantCount(tournament)}
        <br />
        {progress(tournament)}
      </p>
      <Terms tournament={tournament} />
    </>
  );
}
