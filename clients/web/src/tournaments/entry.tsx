import { EntrantStatus, type Tournament, TournamentStatus } from "@pb/tournament_service";
import { tournamentApi } from "../api/client";
import { player } from "../api/identity";
import { resending, retrying } from "../api/retry";
import { goToTable } from "../challenges/ready";
import { gameOfKind } from "../games";
import { t } from "../language";
import { signedIn } from "../start/account";
import { deckChooser, setupOf } from "../start/launch";
import { DeckSelect } from "../start/setup";
import { Button } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useTask } from "../ui/hooks";
import { tell } from "../ui/notices";
import { gamesInPlay } from "./summons";
import { isIn, isOver } from "./words";

export interface ActionProps {
  tournament: Tournament;
  onChange: () => void;
}

export function enteredWords(): string {
  return t().tournaments.youHaveEntered;
}

function stateWords({ status, code, byCode }: Tournament, own: EntrantStatus | undefined): string | undefined {
  if (own === EntrantStatus.ENTERED) return enteredWords();
  if (own === EntrantStatus.INVITED) return t().tournaments.youAreInvited;
  if (own === EntrantStatus.WITHDRAWN) return t().tournaments.youHaveWithdrawn;
  if (own === EntrantStatus.REMOVED) return t().tournaments.youWereRemoved;
  if (status === TournamentStatus.WAITING && byCode && !code) {
    return t().tournaments.askForTheCode;
  }
}

/** The reader's own part in a tournament: entering, their deck, their game in play, and withdrawing. */
export function Entry({ tournament, onChange }: ActionProps) {
  const [busy, run] = useTask();
  const { id, code, terms, standings } = tournament;
  const game = terms && gameOfKind(terms.kind);
  if (!game || isOver(tournament)) return null;
  const own = standings.find(({ playerId }) => playerId === player.value?.id);
  const isWaiting = tournament.status === TournamentStatus.WAITING;
  const hasEntered = own?.status === EntrantStatus.ENTERED;
  const mayEnter =
    own?.status === EntrantStatus.INVITED ||
    (isWaiting && (own ? own.status === EntrantStatus.WITHDRAWN : code !== ""));
  const mayChangeDeck = hasEntered && isWaiting && game.usesDecks;
  const inPlay = gamesInPlay.value.find(({ tournamentId }) => tournamentId === id);
  const words = stateWords(tournament, own?.status);

  const enter = async (left: AbortSignal) => {
    if (!(await signedIn())) return;
    const deck = (await retrying(() => deckChooser(game), left))(setupOf(game).deck);
    await resending((options) => tournamentApi.enterTournament({ tournament: code || id, deck }, options), left);
    if (hasEntered) tell(t().tournaments.yourDeckIsChanged);
    onChange();
  };
  const withdraw = async (left: AbortSignal) => {
    const cost = isWaiting ? t().tournaments.aboutWithdrawingEarly : t().tournaments.aboutWithdrawingLate;
    if (!(await confirmed(t().tournaments.withdrawFromThisTournament, t().tournaments.withdraw, cost))) return;
    await resending((options) => tournamentApi.withdrawEntrant({ tournament: id }, options), left);
    onChange();
  };
  if (!words && !mayEnter) return null;
  return (
    <section class="stack inset" aria-label={t().tournaments.yourEntry}>
      {words && <p role="status">{words}</p>}
      <div class="row options">
        {game.usesDecks && (mayEnter || mayChangeDeck) && <DeckSelect game={game} field="deck" />}
        {(mayEnter || mayChangeDeck) && (
          <Button class={mayEnter ? "primary" : ""} disabled={busy} onClick={() => run(enter)}>
            {mayEnter ? t().tournaments.enterTheTournament : t().tournaments.changeToThisDeck}
          </Button>
        )}
        {inPlay && (
          <Button class="primary" onClick={() => goToTable(inPlay)}>
            {t().tournaments.goToMyGame}
          </Button>
        )}
        {own && isIn(own) && (
          <Button disabled={busy} onClick={() => run(withdraw)}>
            {t().tournaments.withdraw}
          </Button>
        )}
      </div>
    </section>
  );
}
