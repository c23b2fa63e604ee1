import { timestampMs } from "@bufbuild/protobuf/wkt";
import { GameStatus } from "@pb/game";
import type { Tournament, TournamentGame, TournamentSeat } from "@pb/tournament_service";
import { useState } from "preact/hooks";
import { allPages, gameApi, tournamentApi } from "../api/client";
import { heldSeats } from "../api/seats";
import { phrases, placeName, t } from "../language";
import { href } from "../router";
import { GameRow } from "../start/game-row";
import { plainName } from "../table/names";
import { Button, Pending } from "../ui/controls";
import { useLive } from "../ui/hooks";
import { noteTournament } from "./summons";

function whyClosed({ gameId, hidden }: TournamentGame, hasSeat: boolean): string | undefined {
  if (!gameId) return t().tournaments.forfeitedUnplayed;
  if (hidden && !hasSeat) return t().tournaments.hiddenDeal;
}

function Row({ tournament: { id, standings }, game }: { tournament: Tournament; game: TournamentGame }) {
  const { gameId, number, round, seats, finished } = game;
  const held = heldSeats.value.find((seat) => seat.gameId === gameId);
  const closed = whyClosed(game, held !== undefined);
  const outcome = ({ entrant, place, forfeited }: TournamentSeat) => {
    const standing = standings.find((some) => some.entrant === entrant);
    const result = forfeited ? t().tournaments.forfeited : place > 0 && placeName(place);
    return (
      <span>
        <bdi>{standing && plainName(standing)}</bdi>
        {result && <small> {result}</small>}
      </span>
    );
  };
  const live = held ? t().tournaments.play : t().common.watch;
  const body = (
    <>
      <b>{phrases(round > 0 && t().tournaments.round(round), t().tournaments.gameNumber(number + 1))}</b>
      {!closed && <span class={finished ? "badge" : "badge good"}>{finished ? t().common.replay : live}</span>}
      <span class="row">{seats.map(outcome)}</span>
      {closed && <small>{closed}</small>}
    </>
  );
  const link = href(finished ? "replay" : "game", gameId, ...(held ? [held.seat] : []));
  return (
    <li>
      {closed ? (
        <div class="game-row fixture">{body}</div>
      ) : (
        <a class="game-row fixture" href={link} onClick={() => noteTournament(gameId, id)}>
          {body}
        </a>
      )}
    </li>
  );
}

/** The games behind a cell of the cross table. */
export function GamesOf({ tournament, entrants }: { tournament: Tournament; entrants: number[] }) {
  const [pageCount, setPageCount] = useState(1);
  const fetchPage = (pageToken: string) =>
    tournamentApi.listTournamentGames({ tournament: tournament.id, entrants, pageToken });
  const { value: pages, error } = useLive(() => allPages(fetchPage, (read) => read.length >= pageCount), [pageCount]);
  if (!pages) return <Pending error={error} />;
  const games = pages.flatMap((page) => page.games);
  if (games.length === 0) return <p class="muted">{t().tournaments.theyHaveNotMet}</p>;
  return (
    <>
      <ul class="rows">
        {games.map((game) => (
          <Row key={game.number} {...{ tournament, game }} />
        ))}
      </ul>
      {pages.at(-1)?.nextPageToken && (
        <Button onClick={() => setPageCount(pageCount + 1)}>{t().common.showMore}</Button>
      )}
    </>
  );
}

const LIVE_GAMES = 3;

/** A few of its games in play, of the newest that the server has open to spectators. */
export function LiveGames({ id }: { id: string }) {
  const { value } = useLive(() => gameApi.listGames({ spectate: true, statuses: [GameStatus.PLAYING] }));
  const games = value?.games.filter(({ tournamentId }) => tournamentId === id).slice(0, LIVE_GAMES);
  if (!games?.length) return null;
  return (
    <>
      <h2>{t().common.beingPlayedNow}</h2>
      <ul class="rows" onClick={() => games.forEach(({ gameId }) => noteTournament(gameId, id))}>
        {games.map((game) => (
          <GameRow
            key={game.gameId}
            game={game}
            link={href("game", game.gameId)}
            ms={game.createTime ? timestampMs(game.createTime) : 0}
            state={t().common.watch}
          />
        ))}
      </ul>
    </>
  );
}
