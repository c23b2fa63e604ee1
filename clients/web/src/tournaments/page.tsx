import { type Tournament, TournamentStatus } from "@pb/tournament_service";
import { useState } from "preact/hooks";
import { tournamentApi } from "../api/client";
import { player } from "../api/identity";
import { t } from "../language";
import { href, redirect } from "../router";
import { Button, CopyField, Pending, TextField } from "../ui/controls";
import { useLive } from "../ui/hooks";
import { CrossTable } from "./cross-table";
import { Entry } from "./entry";
import { LiveGames } from "./games";
import { Heading } from "./heading";
import { Organiser } from "./organiser";
import { EntrantName, rowClass, Standings } from "./standings";
import { isIn, isOver, named } from "./words";

/** `reference` is its id or its code. */
function useTournament(reference: string) {
  const [changes, setChanges] = useState(0);
  const { value: tournament, error } = useLive(
    async () => (await tournamentApi.getTournament({ tournament: reference })).tournament,
    [changes, player.value?.id],
    (latest) => latest !== undefined && isOver(latest),
  );
  return { tournament, error, onChange: () => setChanges((last) => last + 1) };
}

function Entrants({ tournament }: { tournament: Tournament }) {
  const entrants = tournament.standings.filter(isIn);
  return (
    <>
      <h2>{t().tournaments.entrantsHeading}</h2>
      {entrants.length === 0 && <p class="muted">{t().common.nobodyYet}</p>}
      <ul class="entrants">
        {entrants.map((entrant) => (
          <li>
            <EntrantName entrant={entrant} />
          </li>
        ))}
      </ul>
    </>
  );
}

/** The cross table has a cell for each row and each entrant, so a large one is shown in parts. */
const ROWS = 20;

function Results({ tournament }: { tournament: Tournament }) {
  const [count, setCount] = useState(ROWS);
  const [typed, setTyped] = useState("");
  const found = named(tournament.standings, typed);
  const rows = found.filter((row, at) => at < count || rowClass(row));
  return (
    <>
      <h2>{t().common.standings}</h2>
      {tournament.standings.length > ROWS && (
        <TextField label={t().tournaments.findAnEntrant} type="search" value={typed} onInput={setTyped} />
      )}
      <Standings {...{ tournament, rows }} />
      {rows.length < found.length && <Button onClick={() => setCount(count + ROWS)}>{t().common.showMore}</Button>}
      <CrossTable {...{ tournament, rows }} />
    </>
  );
}

export function TournamentPage({ id }: { id: string }) {
  const { tournament, error, onChange } = useTournament(id);
  if (!tournament) return <Pending error={error} />;
  const isRunning = tournament.status === TournamentStatus.RUNNING;
  return (
    <section class="panel reading stack">
      <a href={href("tournaments")}>← {t().common.tournaments}</a>
      <Heading tournament={tournament} />
      {tournament.organiserId === player.value?.id && !isOver(tournament) && (
        <Organiser {...{ tournament, onChange }} />
      )}
      <Entry {...{ tournament, onChange }} />
      {isRunning || tournament.gamesPlanned > 0 ? (
        <Results tournament={tournament} />
      ) : (
        <Entrants tournament={tournament} />
      )}
      {isRunning && <LiveGames id={tournament.id} />}
    </section>
  );
}

export function EnterPage({ code }: { code: string }) {
  const { tournament, error } = useTournament(code);
  if (!tournament) return <Pending error={error} />;
  const isWaiting = tournament.status === TournamentStatus.WAITING;
  return (
    <section class="panel reading stack">
      <Heading tournament={tournament} />
      {!isWaiting && <p>{t().tournaments.takesNoNewEntrants}</p>}
      <Entry tournament={tournament} onChange={() => redirect("tournament", tournament.id)} />
      {isWaiting && tournament.code && (
        <CopyField
          label={t().tournaments.howToEnterABot}
          value={`cardhall.Client("${serverAddress()}", name="mybot").serve(bot, tournament="${tournament.code}")`}
        />
      )}
      <a href={href("tournament", tournament.id)}>{t().tournaments.seeTheStandings}</a>
    </section>
  );
}

/** As the clients take it: with its port, and with a scheme only for TLS. */
function serverAddress(): string {
  const { protocol, hostname, port } = location;
  return protocol === "https:" ? `https://${hostname}:${port || 443}` : `${hostname}:${port || 80}`;
}
