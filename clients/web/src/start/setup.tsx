import { useState } from "preact/hooks";
import { player } from "../api/identity";
import { deckName, playableDecks } from "../decks/catalogue";
import type { Game } from "../games/game";
import { t } from "../language";
import { go, href } from "../router";
import { levelName } from "../table/names";
import { Button, Segments, Select } from "../ui/controls";
import { useLoad, useTask } from "../ui/hooks";
import { signedIn } from "./account";
import {
  botOf,
  botsOf,
  changeSetup,
  CLOCKS,
  launch,
  type Mode,
  optionsOf,
  seatCountOf,
  type Setup,
  setupOf,
} from "./launch";
import { OptionFields } from "./options";

export function DeckSelect({ game, field, legend }: { game: Game; field: "deck" | "botDeck"; legend: string }) {
  const { value: decks = [] } = useLoad(playableDecks, [player.value]);
  return (
    <Select
      legend={legend}
      value={setupOf(game)[field]}
      onChange={(id) => changeSetup(game, { [field]: id })}
      options={[["", t("Any starter", "おまかせ")], ...decks.map((deck) => [deck.id, deckName(deck)] as const)]}
    />
  );
}

function numbers(from: number, to: number) {
  return Array.from({ length: to - from + 1 }, (_, at) => [from + at, String(from + at)] as const);
}

function clockName(clock: (typeof CLOCKS)[number]): string {
  return clock ? t(`${clock[0]} s + ${clock[1] / 60} min`, `${clock[0]}秒＋${clock[1] / 60}分`) : t("None", "なし");
}

export function SetupPage({ game }: { game: Game }) {
  const [mode, setMode] = useState<Mode>("bot");
  const [busy, run] = useTask();

  const setup = setupOf(game);
  const seats = seatCountOf(game);
  const bind = <Field extends keyof Setup>(field: Field) => ({
    value: setup[field],
    onChange: (value: Setup[Field]) => changeSetup(game, { [field]: value }),
  });
  const friends = Math.min(setup.friends, seats - 1);
  const hasBots = { bot: true, watch: true, friend: friends < seats - 1, seek: setup.fillAfter > 0 }[mode];
  const bots = botsOf(game, mode);
  const isValid = optionsOf(game).every((option) => option.isValid);
  const start = async (left: AbortSignal) => {
    if (mode !== "seek") await launch(game, mode, left);
    else if (await signedIn()) go("seek", game.name);
  };
  const startLabel = {
    bot: t("Play", "はじめる"),
    friend: t("Make an invite link", "招待リンクを作る"),
    seek: t("Seek an opponent", "対戦相手を探す"),
    watch: t("Watch", "観戦する"),
  };

  return (
    <div class="setup">
      <header class={`tile ${game.style}`}>
        <game.Cover title={game.title} />
        <h1>{game.title}</h1>
        <p>{game.goal}</p>
        <a href={href("rules", game.name)}>{t("Read the rules", "ルールを読む")}</a>
      </header>
      <section class="panel stack">
        <Segments<Mode>
          legend={t("Opponent", "対戦相手")}
          value={mode}
          onChange={setMode}
          options={[
            ["bot", t("A bot", "ボット")],
            ["friend", t("A friend", "友だち")],
            ["seek", t("Rated", "レート戦")],
            ["watch", t("Bots only", "ボット同士")],
          ]}
        />
        {game.minSeats < game.maxSeats && (
          <Segments
            legend={t("Players", "人数")}
            {...bind("seats")}
            value={seats}
            options={numbers(game.minSeats, game.maxSeats)}
          />
        )}
        <OptionFields game={game} isSeek={mode === "seek"} />
        {mode === "friend" && seats > 2 && (
          <Segments
            legend={t("Friends to invite", "招待する人数")}
            {...bind("friends")}
            value={friends}
            options={numbers(1, seats - 1)}
          />
        )}
        {mode === "seek" && (
          <Segments
            legend={t("If nobody comes", "相手が見つからないとき")}
            {...bind("fillAfter")}
            options={[
              [1, t("Bots at once", "すぐボットと")],
              [30, t("Bots after 30 s", "30秒後にボット")],
              [0, t("Keep waiting", "待ち続ける")],
            ]}
          />
        )}
        {hasBots && (
          <Segments<string>
            legend={bots.every(levelName) ? t("Bot level", "ボットの強さ") : t("Bot", "ボットの種類")}
            {...bind("level")}
            value={botOf(game, mode)}
            options={bots.map((bot) => [bot, levelName(bot) ?? bot])}
          />
        )}
        {(mode === "bot" || mode === "friend") && (
          <Segments
            legend={t("Your seat", "あなたの席")}
            {...bind("seat")}
            value={setup.seat < seats ? setup.seat : -1}
            options={[
              [-1, t("By lot", "おまかせ")],
              ...numbers(1, seats).map(([seat, label]) => [seat - 1, label] as const),
            ]}
          />
        )}
        {game.usesDecks && (
          <div class="row fill">
            <DeckSelect
              game={game}
              field="deck"
              legend={mode === "watch" ? t("First deck", "1人目のデッキ") : t("Your deck", "あなたのデッキ")}
            />
            {(mode === "bot" || mode === "watch") && (
              <DeckSelect
                game={game}
                field="botDeck"
                legend={mode === "watch" ? t("Second deck", "2人目のデッキ") : t("The bot’s deck", "ボットのデッキ")}
              />
            )}
          </div>
        )}
        {mode !== "watch" && (
          <Segments
            legend={t("Clock: each decision + reserve", "時計（1手の時間＋持ち時間）")}
            {...bind("clock")}
            options={CLOCKS.map((clock, index) => [index, clockName(clock)])}
          />
        )}
        <Button class="primary big" disabled={busy || !isValid} onClick={() => run(start)}>
          {startLabel[mode]}
        </Button>
      </section>
    </div>
  );
}
