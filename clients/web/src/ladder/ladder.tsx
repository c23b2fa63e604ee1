import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { LadderEntry, RatedGame } from "@pb/ladder_service";
import { signal } from "@preact/signals";
import { ladderApi } from "../api/client";
import { player } from "../api/identity";
import { games as hosted } from "../games";
import type { Game } from "../games/game";
import { placeName, t } from "../language";
import { PlayerLink } from "../players/link";
import { href } from "../router";
import { GameRow } from "../start/game-row";
import { levelName } from "../table/names";
import { BotBadge, Pending, Segments } from "../ui/controls";
import { usePages } from "../ui/pages";
import { ProvisionalBadge, whatEstablishes } from "./provisional";

/** A built-in bot has one row, with all its names and its level first. */
function rowsOf(entries: LadderEntry[]): LadderEntry[] {
  return entries.flatMap((entry) => {
    if (!entry.builtIn) return entry;
    const same = entries.filter(({ builtInSpec }) => builtInSpec === entry.builtInSpec);
    const names = same.map(({ name }) => name);
    const shown = [...names.flatMap((name) => levelName(name) ?? []), ...names.filter((name) => !levelName(name))];
    return same[0] === entry ? { ...entry, name: shown.join(" / ") } : [];
  });
}

/** True lists only bots, and false only people. It holds from one game's ladder to the next. */
const listsBots = signal<boolean | undefined>(undefined);

function Ratings({ game, bots }: { game: Game; bots: boolean | undefined }) {
  const { pages, error, more } = usePages((pageToken) => ladderApi.listRatings({ kind: game.kind, bots, pageToken }));
  if (!pages) return <Pending error={error} />;
  if (!more && pages.every(({ entries }) => entries.length === 0)) return <p>{t().common.nobodyYet}</p>;
  return (
    <>
      <table class="ladder">
        <thead>
          <tr>
            <th>{t().common.rank}</th>
            <th>{t().ladder.player}</th>
            <th>{t().common.score}</th>
            <th>{t().common.rating}</th>
            <th>{t().common.games}</th>
          </tr>
        </thead>
        <tbody>
          {rowsOf(pages.flatMap((page) => page.entries)).map(
            ({ playerId, name, bot, builtIn, provisional, rating, games }, at) => (
              <tr class={playerId === player.value?.id ? "you" : undefined}>
                <td>{at + 1}</td>
                <th scope="row">
                  <PlayerLink playerId={playerId} name={name} /> {(bot || builtIn) && <BotBadge builtIn={builtIn} />}{" "}
                  {provisional && <ProvisionalBadge />}
                </th>
                <td>
                  <b>{rating?.score.toFixed(1)}</b>
                </td>
                <td>
                  {rating?.mean.toFixed(1)} {!builtIn && <small>±{rating?.uncertainty.toFixed(1)}</small>}
                </td>
                <td>{builtIn ? "–" : games}</td>
              </tr>
            ),
          )}
        </tbody>
      </table>
      {more}
    </>
  );
}

export function LadderPage({ game }: { game: Game }) {
  return (
    <section class="panel reading stack">
      <h1>{t().common.ladder}</h1>
      <nav class="segments" aria-label={t().common.game}>
        {hosted.value.map((other) => (
          <a href={href("ladder", other.name)} aria-current={other === game && "page"}>
            {other.title}
          </a>
        ))}
      </nav>
      <Segments<boolean | undefined>
        legend={t().ladder.show}
        value={listsBots.value}
        onChange={(bots) => (listsBots.value = bots)}
        options={[
          [undefined, t().ladder.everybody],
          [false, t().ladder.people],
          [true, t().ladder.bots],
        ]}
      />
      <Ratings key={String(listsBots.value)} game={game} bots={listsBots.value} />
      <p class="muted">{t().ladder.aboutScore}</p>
      <p class="muted">
        {whatEstablishes()}
        {t().ladder.provisionalComeLast}
      </p>
    </section>
  );
}

function RatedRow({ game, seat, before, after }: RatedGame) {
  if (!game) return null;
  const change = `${before?.score.toFixed(1)} → ${after?.score.toFixed(1)}`;
  return (
    <GameRow
      game={game}
      you={seat}
      link={href("replay", game.gameId, seat)}
      ms={game.createTime ? timestampMs(game.createTime) : 0}
      state={`${placeName(game.result?.places[seat] ?? 0)} · ${change}`}
    />
  );
}

export function HistoryPage({ game, playerId }: { game: Game; playerId: string }) {
  const { pages, error, more } = usePages((pageToken) =>
    ladderApi.listRatedGames({ playerId, kind: game.kind, pageToken }),
  );
  if (!pages) return <Pending error={error} />;
  const games = pages.flatMap((page) => page.games);
  const subject = games[0]?.game?.seats[games[0].seat];
  const heading = more ? "…" : t().common.noRatedGamesYet;
  return (
    <section class="panel reading stack">
      <a href={href("ladder", game.name)}>← {t().common.ladder}</a>
      <h1>
        <PlayerLink playerId={subject?.playerId} name={subject?.name ?? heading} />{" "}
        {subject?.bot && <BotBadge builtIn={false} />}
      </h1>
      <p class="muted">{t().ladder.ratedGamesNewestFirst}</p>
      <ul class="rows">{games.map(RatedRow)}</ul>
      {more}
    </section>
  );
}
