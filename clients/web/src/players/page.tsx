import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { GameSummary } from "@pb/game_service";
import type { GameRating, Profile } from "@pb/profile_service";
import { profileApi } from "../api/client";
import { player } from "../api/identity";
import { gameOfKind, games as hosted } from "../games";
import { ProvisionalBadge, whatEstablishes } from "../ladder/provisional";
import { placeName, t } from "../language";
import { href } from "../router";
import { GameRow } from "../start/game-row";
import { BotBadge, CopyField, Pending } from "../ui/controls";
import { useLoad, useRefreshes } from "../ui/hooks";
import { usePages } from "../ui/pages";
import { Blocks } from "./blocks";
import { OfferWords, OnlineBadge } from "./offer";

const GAMES_A_PAGE = 10;

function ChallengeLinks({ profile: { name, online, kinds } }: { profile: Profile }) {
  const games = hosted.value.filter(({ kind }) => kinds.includes(kind));
  if (games.length === 0) {
    return <p class="muted">{online ? t().players.theyTakeNoChallenges : t().players.challengeWhenOnline}</p>;
  }
  return (
    <div class="row challenge-links">
      {games.map((game) => (
        <a class="button primary" href={href("new", game.name, name)}>
          {t().players.challengeToTitle(game.title)}
        </a>
      ))}
    </div>
  );
}

function Ratings({ playerId, ratings }: { playerId: string; ratings: GameRating[] }) {
  if (ratings.length === 0) return <p class="muted">{t().common.noRatedGamesYet}</p>;
  return (
    <table class="ladder ratings">
      <thead>
        <tr>
          <th>{t().common.game}</th>
          <th>{t().common.score}</th>
          <th>{t().common.rating}</th>
          <th>{t().common.games}</th>
        </tr>
      </thead>
      <tbody>
        {ratings.map(({ kind, rating, games, provisional }) => (
          <tr>
            <th scope="row">
              <a href={href("ladder", gameOfKind(kind)?.name ?? "", playerId)}>{gameOfKind(kind)?.title}</a>{" "}
              {provisional && <ProvisionalBadge />}
            </th>
            <td>
              <b>{rating?.score.toFixed(1)}</b>
            </td>
            <td>
              {rating?.mean.toFixed(1)} <small>±{rating?.uncertainty.toFixed(1)}</small>
            </td>
            <td>{games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PlayedRow({ game, playerId }: { game: GameSummary; playerId: string }) {
  const place = game.result?.places[game.seats.findIndex((seat) => seat.playerId === playerId)];
  const replay = [place && placeName(place), t().common.replay].filter(Boolean).join(" · ");
  return (
    <GameRow
      game={game}
      link={href(game.result ? "replay" : "game", game.gameId)}
      ms={game.createTime ? timestampMs(game.createTime) : 0}
      state={game.result ? replay : t().common.watch}
    />
  );
}

function OpenGames({ playerId }: { playerId: string }) {
  const { pages, error, more } = usePages((pageToken) =>
    profileApi.listPlayerGames({ playerId, pageSize: GAMES_A_PAGE, pageToken }),
  );
  if (!pages) return <Pending error={error} />;
  const games = pages.flatMap((page) => page.games);
  if (games.length === 0 && !more) return <p class="muted">{t().common.noneYet}</p>;
  return (
    <>
      <ul class="rows">
        {games.map((game) => (
          <PlayedRow {...{ game, playerId }} />
        ))}
      </ul>
      {more}
    </>
  );
}

export function PlayerPage({ playerId }: { playerId: string }) {
  const { value, error } = useLoad(
    () => profileApi.getProfile({ player: { case: "playerId", value: playerId } }),
    [useRefreshes()],
  );
  const profile = value?.profile;
  if (!profile) return <Pending error={error} />;
  return (
    <section class="panel reading stack">
      <h1>
        <bdi>{profile.name}</bdi> {profile.bot && <BotBadge builtIn={false} />} <OnlineBadge online={profile.online} />
      </h1>
      <OfferWords offer={profile.offer} />
      {playerId !== player.value?.id && <ChallengeLinks profile={profile} />}
      <CopyField label={t().players.linkToThisPage} value={`${location.origin}/${href("player", playerId)}`} />
      {player.value && <Blocks key={player.value.id} profile={profile} />}
      <h2>{t().players.ratings}</h2>
      <Ratings playerId={playerId} ratings={profile.ratings} />
      {profile.ratings.some(({ provisional }) => provisional) && <small>{whatEstablishes()}</small>}
      <h2>{t().players.gamesOpenToSpectators}</h2>
      <OpenGames playerId={playerId} />
    </section>
  );
}
