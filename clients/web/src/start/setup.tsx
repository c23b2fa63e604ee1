import { useState } from "preact/hooks";
import { challenge } from "../challenges/ask";
import { DeckPicker } from "../decks/picker";
import type { Game } from "../games/game";
import { t } from "../language";
import { go, href } from "../router";
import { levelName } from "../table/names";
import { Button, Refusal, Segments } from "../ui/controls";
import { useScoped, useTask } from "../ui/hooks";
import { signedIn } from "./account";
import { clockName, CLOCKS } from "./clocks";
import { botOf, botsOf, changeSetup, launch, type Mode, optionsOf, seatCountOf, type Setup, setupOf } from "./launch";
import { OptionFields } from "./options";
import { NameFields, OnlineBots, useRivals } from "./rivals";

export function DeckSelect({ game, field, legend }: { game: Game; field: "deck" | "botDeck"; legend?: string }) {
  return (
    <DeckPicker legend={legend} value={setupOf(game)[field]} onChange={(id) => changeSetup(game, { [field]: id })} />
  );
}

function numbers(from: number, to: number) {
  return Array.from({ length: to - from + 1 }, (_, at) => [from + at, String(from + at)] as const);
}

export function SeatCount({ game, legend }: { game: Game; legend: string }) {
  if (game.minSeats === game.maxSeats) return null;
  const onChange = (seats: number) => changeSetup(game, { seats });
  return (
    <Segments {...{ legend, onChange }} value={seatCountOf(game)} options={numbers(game.minSeats, game.maxSeats)} />
  );
}

/** `rival` is the name of a player to challenge, or empty. */
export function SetupPage({ game, rival }: { game: Game; rival: string }) {
  const [mode, setMode] = useState<Mode>(rival ? "name" : "bot");
  const [busy, run] = useTask();
  const rivals = useRivals(game, mode, rival);
  const { isChallenge, names, rated, ownClock } = rivals;
  const [takesOwnClock, setTakesOwnClock] = useScoped(String(ownClock), ownClock !== undefined);
  const [refusal, setRefusal] = useScoped<unknown>(names.join("\n"), undefined);

  const setup = setupOf(game);
  const seats = seatCountOf(game);
  const bind = <Field extends keyof Setup>(field: Field) => ({
    value: setup[field],
    onChange: (value: Setup[Field]) => changeSetup(game, { [field]: value }),
  });
  const friends = Math.min(setup.friends, seats - 1);
  const isFull = names.length === seats - 1;
  const hasBots = { bot: !isFull, name: !isFull, watch: true, friend: friends < seats - 1, seek: setup.fillAfter > 0 }[
    mode
  ];
  const clockField = rated || mode === "seek" ? "ratedClock" : "clock";
  const botMode = rated ? "seek" : mode;
  const levels = (bots: string[]) => bots.map((bot) => [bot, levelName(bot) ?? bot] as const);
  const bots = botsOf(game, mode);
  const botLegend = bots.every(levelName) ? t().start.botLevel : t().start.bot;
  const isValid = (rated || optionsOf(game).every((option) => option.isValid)) && (!isChallenge || names.length > 0);
  const ask = async (left: AbortSignal) => {
    setRefusal(undefined);
    const needsName =
      rated ||
      rivals.profiles.some((profile) => profile?.online && profile.places === 0 && !profile.uploadedKinds.length);
    if (needsName && !(await signedIn())) return;
    const clock = takesOwnClock ? ownClock : CLOCKS[setup[clockField]];
    await challenge(game, { names, rated, clock }, left).catch(setRefusal);
  };
  const start = async (left: AbortSignal) => {
    if (isChallenge) await ask(left);
    else if (mode !== "seek") await launch(game, mode, left);
    else if (await signedIn()) go("seek", game.name);
  };
  const startLabel = {
    bot: t().start.play,
    friend: t().start.makeAnInviteLink,
    name: t().start.challenge,
    seek: t().common.seekAnOpponent,
    watch: t().common.watch,
  };

  return (
    <div class="setup">
      <header class={`tile ${game.style}`}>
        <game.Cover title={game.title} />
        <h1>{game.title}</h1>
        <p>{game.goal}</p>
        <a href={href("rules", game.name)}>{t().start.readTheRules}</a>
      </header>
      <section class="panel stack">
        <Segments<Mode>
          legend={t().start.opponent}
          value={mode}
          onChange={setMode}
          options={[
            ["bot", t().start.aBot],
            ["friend", t().common.aFriend],
            ["name", t().start.byName],
            ["seek", t().start.rated],
            ["watch", t().start.botsOnly],
          ]}
        />
        <SeatCount game={game} legend={t().start.players} />
        {mode === "bot" && (
          <>
            <Segments<string>
              legend={botLegend}
              value={rivals.bot ? "" : botOf(game, mode)}
              onChange={(level) => {
                rivals.setOnlineBot(undefined);
                changeSetup(game, { level });
              }}
              options={levels(bots)}
            />
            <OnlineBots game={game} picked={rivals.bot} onPick={rivals.setOnlineBot} />
          </>
        )}
        {mode === "name" && (
          <NameFields game={game} names={rivals.fields} profiles={rivals.profiles} onChange={rivals.setTyped} />
        )}
        {isChallenge && (
          <Segments<boolean>
            legend={t().start.onTheLadder}
            value={rated}
            onChange={rivals.setRated}
            options={rivals.ratedChoices.map((counts) => [
              counts,
              counts ? t().start.ratedGame : t().start.unratedGame,
            ])}
          />
        )}
        {!rated && <OptionFields game={game} isSeek={mode === "seek"} />}
        {mode === "friend" && seats > 2 && (
          <Segments
            legend={t().start.friendsToInvite}
            {...bind("friends")}
            value={friends}
            options={numbers(1, seats - 1)}
          />
        )}
        {mode === "seek" && (
          <Segments
            legend={t().start.ifNobodyComes}
            {...bind("fillAfter")}
            options={[
              [1, t().start.botsAtOnce],
              [30, t().start.botsAfterAWait],
              [0, t().start.keepWaiting],
            ]}
          />
        )}
        {hasBots && (mode !== "bot" || isChallenge) && (
          <Segments<string>
            legend={isChallenge ? t().start.botsInOtherSeats : botLegend}
            {...bind("level")}
            value={botOf(game, botMode)}
            options={levels(botsOf(game, botMode))}
          />
        )}
        {mode !== "seek" && mode !== "watch" && !rated && (
          <Segments
            legend={t().start.yourSeat}
            {...bind("seat")}
            value={setup.seat < seats ? setup.seat : -1}
            options={[[-1, t().start.byLot], ...numbers(1, seats).map(([seat, label]) => [seat - 1, label] as const)]}
          />
        )}
        {game.usesDecks && (
          <div class="row fill">
            <DeckSelect game={game} field="deck" legend={mode === "watch" ? t().start.firstDeck : undefined} />
            {(mode === "bot" || mode === "watch") && !isChallenge && (
              <DeckSelect
                game={game}
                field="botDeck"
                legend={mode === "watch" ? t().start.secondDeck : t().start.theBotDeck}
              />
            )}
          </div>
        )}
        {mode !== "watch" && (
          <Segments
            legend={t().start.clockEachDecisionReserve}
            value={takesOwnClock ? -1 : setup[clockField]}
            onChange={(clock) => {
              setTakesOwnClock(clock < 0);
              if (clock >= 0) changeSetup(game, { [clockField]: clock });
            }}
            options={[
              ...CLOCKS.map((clock, index) => [index, clockName(clock)] as const),
              ...(ownClock ? [[-1, t().start.theirClock(clockName(ownClock))] as const] : []),
            ]}
          />
        )}
        {mode === "bot" && !isChallenge && (
          <Segments<boolean>
            legend={t().start.whoMayWatch}
            {...bind("isOpen")}
            options={[
              [false, t().start.nobody],
              [true, t().start.anybody],
            ]}
          />
        )}
        <Refusal error={refusal} />
        <Button class="primary big" disabled={busy || !isValid} onClick={() => run(start)}>
          {startLabel[mode]}
        </Button>
      </section>
    </div>
  );
}
