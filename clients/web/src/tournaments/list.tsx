import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Tournament } from "@pb/tournament_service";
import { useState } from "preact/hooks";
import { tournamentApi } from "../api/client";
import { dateName, phrases, t } from "../language";
import { go, href } from "../router";
import { Pending, TextField } from "../ui/controls";
import { usePages } from "../ui/pages";
import { StatusBadge } from "./heading";
import { entrantCount, gameTitle, titleOf } from "./words";

function CodeForm() {
  const [code, setCode] = useState("");
  return (
    <form
      class="copy"
      onSubmit={(event) => {
        event.preventDefault();
        go("enter", code.normalize("NFKC").trim());
      }}
    >
      <TextField label={t().tournaments.enterWithACode} required value={code} onInput={setCode} />
      <button class="button">{t().tournaments.open}</button>
    </form>
  );
}

function Row(tournament: Tournament) {
  const { id, organiser, createTime } = tournament;
  return (
    <li>
      <a class="game-row tournament-row" href={href("tournament", id)}>
        <b>
          <bdi>{titleOf(tournament)}</bdi>
        </b>
        <bdi>{phrases(gameTitle(tournament), entrantCount(tournament), t().tournaments.byOrganiser(organiser))}</bdi>
        <small>{dateName(createTime ? timestampMs(createTime) : 0)}</small>
        <StatusBadge tournament={tournament} />
      </a>
    </li>
  );
}

export function TournamentsPage() {
  const { pages, error, more } = usePages((pageToken) => tournamentApi.listTournaments({ pageToken }));
  if (!pages) return <Pending error={error} />;
  const tournaments = pages.flatMap((page) => page.tournaments);
  return (
    <section class="panel reading stack">
      <h1>{t().common.tournaments}</h1>
      <div class="row options ways-in">
        <a class="button primary" href={href("tournaments", "new")}>
          {t().tournaments.newTournament}
        </a>
        <CodeForm />
      </div>
      {tournaments.length === 0 && !more && <p class="muted">{t().common.noneYet}</p>}
      <ul class="rows">{tournaments.map(Row)}</ul>
      {more}
    </section>
  );
}
