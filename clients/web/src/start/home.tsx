import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { EndReason, GameStatus, type View } from "@pb/game";
import type { ListGamesRequest } from "@pb/game_service";
import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import { allPages, gameApi } from "../api/client";
import { hasCode, hasReason } from "../api/errors";
import { player } from "../api/identity";
import { type HeldSeat, heldSeats, holdSeats, MAX_SEATS } from "../api/seats";
import { games as hosted } from "../games";
import { FirstVisitOffer, LearnButton } from "../guide/offer";
import { placeName, t } from "../language";
import { href } from "../router";
import { Button } from "../ui/controls";
import { useLoad } from "../ui/hooks";
import { GameRow } from "./game-row";

const PAGE = 8;

async function newestGames(count: number, filter: Partial<Pick<ListGamesRequest, "spectate" | "statuses">> = {}) {
  const pages = await allPages(
    (pageToken) => gameApi.listGames({ ...filter, pageSize: count, pageToken }),
    (read) => read.flatMap((page) => page.games).length >= count,
  );
  return pages.flatMap((page) => page.games).slice(0, count);
}

/** A player's key brings back the seats taken on other devices. */
async function gatherSeats() {
  const games = await newestGames(MAX_SEATS);
  batch(() => {
    for (const { gameId, access, createTime } of games)
      holdSeats(gameId, access, createTime ? timestampMs(createTime) : 0);
  });
}

async function look(held: HeldSeat) {
  try {
    const { view } = await gameApi.getView({ gameId: held.gameId, token: held.token });
    return view ? [{ held, view }] : [];
  } catch (error) {
    if (hasCode(error, Code.NotFound, Code.PermissionDenied, Code.DataLoss)) return [];
    if (hasReason(error, "NOT_HOSTED")) return [];
    throw error;
  }
}

function mustResume({ status, seats, seat = 0 }: View): boolean {
  return status === GameStatus.SUSPENDED && seats[seat]?.deadline !== undefined;
}

function stateOf(view: View): string {
  const { status, result, decision, seat = 0 } = view;
  if (result?.reason === EndReason.ABANDONED) return t("Cancelled", "取り消し");
  if (result) return `${placeName(result.places[seat] ?? 0)} · ${t("Replay", "リプレイ")}`;
  if (status === GameStatus.WAITING) return t("Waiting for a friend", "参加待ち");
  if (mustResume(view)) return t("Resume, or forfeit", "再開しないと負け");
  if (status === GameStatus.SUSPENDED) return t("Suspended", "中断中");
  return decision ? t("Your turn", "あなたの番") : t("In play", "対戦中");
}

function YourGames() {
  const [count, setCount] = useState(PAGE);
  const { value: games = [] } = useLoad(async () => {
    if (player.peek()) await gatherSeats().catch(() => {});
    return (await Promise.all(heldSeats.peek().slice(0, count).map(look))).flat();
  }, [count, player.value]);
  if (games.length === 0) return null;
  return (
    <section>
      <h2>{t("Your games", "あなたのゲーム")}</h2>
      <ul class="rows">
        {[...games.filter(({ view }) => !view.result), ...games.filter(({ view }) => view.result)].map(
          ({ held, view }) => (
            <GameRow
              game={view}
              you={held.seat}
              link={href(view.result ? "replay" : "game", held.gameId, held.seat)}
              ms={held.since}
              state={stateOf(view)}
              urgent={view.decision !== undefined || mustResume(view)}
            />
          ),
        )}
      </ul>
      {heldSeats.value.length > count && (
        <Button onClick={() => setCount(count + PAGE)}>{t("Show more", "もっと見る")}</Button>
      )}
    </section>
  );
}

function OpenGames() {
  const { value: games } = useLoad(() => newestGames(PAGE, { spectate: true, statuses: [GameStatus.PLAYING] }));
  if (!games?.length) return null;
  return (
    <section>
      <h2>{t("Being played now", "対戦中のゲーム")}</h2>
      <ul class="rows">
        {games.map((game) => (
          <GameRow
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
