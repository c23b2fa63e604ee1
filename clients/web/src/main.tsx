import { effect } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { finishReplacingKey, refreshPlayer } from "./api/account";
import { isInSight } from "./api/tabs";
import { ChallengeCards } from "./challenges/cards";
import { EditorPage } from "./decks/editor";
import { DecksPage } from "./decks/list";
import { SharedDeckPage } from "./decks/shared";
import { gameNamed, games, loadGames } from "./games";
import { HistoryPage, LadderPage } from "./ladder/ladder";
import { language, t } from "./language";
import { PlayerPage } from "./players/page";
import { ReplayPage } from "./replay/page";
import { href, route } from "./router";
import { AccountButton, BanNotice } from "./start/account";
import { HomePage } from "./start/home";
import { JoinPage } from "./start/join";
import { NewKey } from "./start/key";
import { RulesPage } from "./start/rules";
import { SeekPage } from "./start/seek";
import { SetupPage } from "./start/setup";
import { LivePage } from "./table/live";
import { CreatePage } from "./tournaments/create";
import { TournamentsPage } from "./tournaments/list";
import { EnterPage, TournamentPage } from "./tournaments/page";
import { Button, DeadEnd, Pending } from "./ui/controls";
import { DialogHost } from "./ui/dialog";
import { useLoad } from "./ui/hooks";
import { complain, Notices } from "./ui/notices";

function Page({ path: [page = "", first = "", second = "", third = ""] }: { path: string[] }) {
  const game = gameNamed(first);
  const seat = /^\d$/.test(second) ? Number(second) : undefined;
  if (page === "") return <HomePage />;
  if (page === "new" && game) return <SetupPage game={game} rival={second} />;
  if (page === "rules" && game) return <RulesPage game={game} />;
  if (page === "seek" && game) return <SeekPage game={game} />;
  if (page === "join") return <JoinPage invite={second} />;
  if (page === "game") return <LivePage gameId={first} seat={seat} />;
  if (page === "replay") return <ReplayPage gameId={first} side={seat} version={Number(third) || 0} />;
  if (page === "player") return <PlayerPage playerId={first} />;
  if (page === "tournament") return <TournamentPage id={first} />;
  if (page === "enter") return <EnterPage code={first} />;
  if (page === "tournaments" && !first) return <TournamentsPage />;
  if (page === "decks") return first ? <EditorPage id={first} /> : <DecksPage />;
  if (page === "shared-deck") return <SharedDeckPage code={first} />;
  if (page === "ladder" && game && second) return <HistoryPage game={game} playerId={second} />;
  const anyGame = game ?? games.value[0];
  if (page === "ladder" && anyGame) return <LadderPage game={anyGame} />;
  if (page === "tournaments" && anyGame) return <CreatePage first={anyGame} />;
  return <DeadEnd>{t().common.noSuchPage}</DeadEnd>;
}

function App() {
  const path = route.value;
  const { error } = useLoad(loadGames, [language.value]);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);
  const other = language.value === "en" ? "ja" : "en";
  const link = (page: string, label: string) => (
    <a href={href(page)} aria-current={path[0] === page && "page"}>
      {label}
    </a>
  );
  return (
    <>
      <header class="bar">
        <a class="logo" href={href()} aria-label="Cardhall">
          <img src="/icon.svg" alt="" />
          <span>Cardhall</span>
        </a>
        <nav>
          {link("decks", t().common.decks)}
          {link("ladder", t().common.ladder)}
          {link("tournaments", t().common.tournaments)}
        </nav>
        <Button class="quiet" repeats onClick={() => (language.value = other)}>
          <span lang={other}>{t().common.otherLanguage}</span>
        </Button>
        <AccountButton />
      </header>
      <NewKey />
      <BanNotice />
      {games.value.length > 0 && <ChallengeCards />}
      <main ref={main} tabIndex={-1}>
        {games.value.length > 0 ? <Page key={path} path={path} /> : <Pending error={error} />}
      </main>
      <DialogHost />
      <Notices />
    </>
  );
}

effect(() => {
  document.documentElement.lang = language.value;
});

finishReplacingKey().catch(complain);
isInSight.subscribe((isSeen) => isSeen && void refreshPlayer().catch(() => {}));

render(<App />, document.getElementById("app") as HTMLElement);
