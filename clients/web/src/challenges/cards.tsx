import { timestampMs } from "@bufbuild/protobuf/wkt";
import { type Challenge, type ChallengeSeat, ChallengeStatus } from "@pb/challenge_service";
import { useState } from "preact/hooks";
import { serverNow } from "../api/client";
import { DeckPicker, deckChoice } from "../decks/picker";
import { gameOfKind } from "../games";
import { listOf, t } from "../language";
import { PlayerLink } from "../players/link";
import { setupOf } from "../start/launch";
import { plainName } from "../table/names";
import { Invitation } from "../tournaments/invitation";
import { tournamentOf } from "../tournaments/summons";
import { Button, TextField } from "../ui/controls";
import { useTask, useTicks, useTitle } from "../ui/hooks";
import { Card } from "./card";
import { dismissed, goToTable, readyGames, type StartedGame } from "./ready";
import { accept, challenges, decline, isOpen, type Known, withdraw } from "./state";
import { termsOf } from "./terms";

const LONGEST_REASON = 300;

const named = (seats: ChallengeSeat[]) => listOf([...new Set(seats.map(plainName))]);

function Terms({ challenge }: { challenge: Challenge }) {
  const others = challenge.seats.filter(({ own }) => !own).map(plainName);
  return (
    <>
      {others.length > 1 && <bdi class="muted">{t().challenges.withOthers(listOf(others))}</bdi>}
      <div class="row terms">
        {termsOf(challenge, gameOfKind(challenge.kind)).map((term) => (
          <span class="badge">{term}</span>
        ))}
      </div>
    </>
  );
}

function ToAnswer({ known }: { known: Known }) {
  const { id, kind, seats, rematchOf } = known.challenge;
  const game = gameOfKind(kind);
  const [deck, setDeck] = useState(game && !rematchOf ? setupOf(game).deck : "");
  const [reason, setReason] = useState<string>();
  const [busy, run] = useTask();
  useTitle(t().challenges.aChallenge);
  const from = seats.find(({ challenger }) => challenger);
  const heading = (
    <>
      {from && <PlayerLink playerId={from.playerId} name={plainName(from)} />}
      {rematchOf ? t().challenges.offersARematch : t().challenges.challengesYou}
    </>
  );
  return (
    <Card {...{ kind, heading, id }}>
      <Terms challenge={known.challenge} />
      {reason === undefined ? (
        <>
          {game?.usesDecks && <DeckPicker isRematch={rematchOf !== ""} value={deck} onChange={setDeck} />}
          <div class="row end">
            <Button disabled={busy} onClick={() => setReason("")}>
              {t().challenges.decline}
            </Button>
            <Button class="primary" disabled={busy} onClick={() => run(() => accept(known, deckChoice(deck)))}>
              {t().challenges.accept}
            </Button>
          </div>
        </>
      ) : (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            run(() => decline(known, reason));
          }}
        >
          <TextField
            label={t().challenges.reasonOptional}
            maxLength={LONGEST_REASON}
            value={reason}
            onInput={setReason}
          />
          <div class="row end">
            <Button onClick={() => setReason(undefined)}>{t().common.neverMind}</Button>
            <button class="button danger" aria-disabled={busy}>
              {t().common.decline}
            </button>
          </div>
        </form>
      )}
    </Card>
  );
}

function Waiting({ known }: { known: Known }) {
  const { kind, seats } = known.challenge;
  const [busy, run] = useTask();
  const who = named(seats.filter(({ accepted }) => !accepted));
  const isOwn = seats.some(({ own, challenger }) => own && challenger);
  return (
    <Card kind={kind} heading={t().challenges.waitingForAnswer(who)}>
      <Terms challenge={known.challenge} />
      {isOwn && (
        <div class="row end">
          <Button disabled={busy} onClick={() => run(() => withdraw(known))}>
            {t().challenges.withdraw}
          </Button>
        </div>
      )}
    </Card>
  );
}

/** Why a game that the player had agreed to does not start, unless they ended it themselves. */
function ending({ status, seats }: Challenge): string | undefined {
  const ends = (seat: ChallengeSeat) => {
    if (status === ChallengeStatus.DECLINED) return seat.declined;
    return status === ChallengeStatus.WITHDRAWN ? seat.challenger : !seat.accepted;
  };
  if (seats.some((seat) => seat.own && (!seat.accepted || ends(seat)))) return undefined;
  const who = named(seats.filter(ends));
  if (status === ChallengeStatus.DECLINED) return t().challenges.whoDeclined(who);
  if (status === ChallengeStatus.WITHDRAWN) return t().challenges.whoWithdrewTheChallenge(who);
  if (status === ChallengeStatus.EXPIRED) return t().challenges.whoDidNotAnswer(who);
}

function ChallengeCard({ known }: { known: Known }) {
  const { challenge } = known;
  const { id, kind, toAnswer, expireTime, declineReason } = challenge;
  // A guest who has gone on to another game is not told of the expiry.
  const isDue = toAnswer && (!expireTime || timestampMs(expireTime) > serverNow());
  useTicks(isDue, 1000);
  if (challenge.tournamentId) return isDue && !dismissed.value.includes(id) ? <Invitation known={known} /> : null;
  if (toAnswer) return isDue && !dismissed.value.includes(id) ? <ToAnswer known={known} /> : null;
  if (isOpen(challenge)) return <Waiting known={known} />;
  const heading = ending(challenge);
  if (!heading || dismissed.value.includes(id)) return null;
  return (
    <Card {...{ kind, heading, id }}>
      {declineReason && (
        <q>
          <bdi>{declineReason}</bdi>
        </q>
      )}
    </Card>
  );
}

function Ready({ game }: { game: StartedGame }) {
  const heading = t().challenges.yourGameHasStarted;
  useTitle(heading);
  return (
    <Card kind={game.kind} heading={heading} id={game.gameId}>
      {tournamentOf(game.gameId) && <p>{t().challenges.tournamentClockRunning}</p>}
      <div class="row end">
        <Button class="primary" onClick={() => goToTable(game)}>
          {t().challenges.goToTheTable}
        </Button>
      </div>
    </Card>
  );
}

/** Lies over every page. */
export function ChallengeCards() {
  return (
    <ul class="challenges" aria-label={t().challenges.challenges}>
      {readyGames.value.map(
        (game) => !dismissed.value.includes(game.gameId) && <Ready key={game.gameId} game={game} />,
      )}
      {challenges.value.map((known) => (
        <ChallengeCard key={known.challenge.id} known={known} />
      ))}
    </ul>
  );
}
