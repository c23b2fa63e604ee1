import { timestampMs } from "@bufbuild/protobuf/wkt";
import { GameStatus } from "@pb/game";
import { newestGames } from "../api/client";
import { games as hosted } from "../games";
import { FirstVisitOffer, LearnButton } from "../guide/offer";
import { t } from "../language";
import { href } from "../router";
import { useLoad, useRefreshes } from "../ui/hooks";
import { GameRow } from "./game-row";
import { YourGames } from "./your-games";

const PAGE = 8;

function OpenGames() {
  const { value: games } = useLoad(
    () => newestGames(PAGE, { spectate: true, statuses: [GameStatus.PLAYING] }),
    [useRefreshes()],
  );
  if (!games?.length) return null;
  return (
    <section>
      <h2>{t().common.beingPlayedNow}</h2>
      <ul class="rows">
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
    </section>
  );
}

export function HomePage() {
  return (
    <div class="home">
      <header class="hero">
        <h1>{t().start.takeASeat}</h1>
        <p>{t().start.tagline}</p>
      </header>
      <FirstVisitOffer />
      <ul class="tiles">
        {hosted.value.map((game) => (
          <li class={`tile ${game.style}`}>
            <game.Cover title={game.title} />
            <h2>{game.title}</h2>
            <p>{game.goal}</p>
            <div class="row">
              <a
                class="button primary whole"
                href={href("new", game.name)}
                aria-label={t().start.playTitle(game.title)}
              >
                {t().common.play}
              </a>
              <LearnButton game={game} class="quiet" text={t().start.learn} />
              <a class="button quiet" href={href("rules", game.name)} aria-label={t().start.rulesOfTitle(game.title)}>
                {t().common.rules}
              </a>
            </div>
          </li>
        ))}
      </ul>
      <YourGames />
      <OpenGames />
    </div>
  );
}
