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
      <h2>{t("Being played now", "対戦中のゲーム")}</h2>
      <ul class="rows">
        {games.map((game) => (
          <GameRow
            key={game.gameId}
            game={game}
            link={href("game", game.gameId)}
            ms={game.createTime ? timestampMs(game.createTime) : 0}
            state={t("Watch", "観戦する")}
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
        <h1>{t("Take a seat.", "さあ、席へどうぞ。")}</h1>
        <p>
          {t(
            "Games of hidden cards. Play a bot, a friend, or whoever walks in.",
            "伏せたカードを読み合うゲーム。ボットとも、友だちとも。",
          )}
        </p>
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
                aria-label={t(`Play ${game.title}`, `${game.title}で遊ぶ`)}
              >
                {t("Play", "遊ぶ")}
              </a>
              <LearnButton game={game} class="quiet" text={t("Learn", "練習")} />
              <a
                class="button quiet"
                href={href("rules", game.name)}
                aria-label={t(`Rules of ${game.title}`, `${game.title}のルール`)}
              >
                {t("Rules", "ルール")}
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
