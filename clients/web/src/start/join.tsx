import type { View } from "@pb/game";
import { InviteStatus } from "@pb/seat_service";
import { useEffect, useState } from "preact/hooks";
import { isUnanswered, withSameId } from "../api/attempts";
import { gameApi, seatApi } from "../api/client";
import { hasReason } from "../api/errors";
import { player } from "../api/identity";
import { ownSeat } from "../api/own-seat";
import { IN_TIME, resending, retrying } from "../api/retry";
import { type HeldSeat, holdSeat } from "../api/seats";
import { TableTerms } from "../challenges/table-terms";
import { gameOfKind } from "../games";
import type { Game } from "../games/game";
import { listOf, t } from "../language";
import { href, redirect } from "../router";
import { plainName } from "../table/names";
import { Button, CopyField, DeadEnd, Pending } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useLoad, useTask } from "../ui/hooks";
import { signedIn } from "./account";
import { deckChooser, justCreated, setupOf } from "./launch";
import { Rules } from "./rules";
import { DeckSelect } from "./setup";

const attemptOf = (invite: string) => ["join", invite];

/** Without `game` it sends no deck, which is enough to fetch a seat whose answer was lost. */
async function join(invite: string, game: Game | undefined, left: AbortSignal): Promise<void> {
  try {
    const { gameId, seat, token } = await withSameId(attemptOf(invite), async (requestId) => {
      const deck = game && (await retrying(() => deckChooser(game, requestId), left))(setupOf(game).deck);
      return resending((options) => gameApi.joinGame({ invite, requestId, deck }, options), left);
    });
    justCreated.add(gameId);
    holdSeat({ gameId, seat, token, since: Date.now() });
  } catch (error) {
    // The invite is looked at again, which tells what became of it.
    if (!hasReason(error, "NO_SUCH_INVITE") && !hasReason(error, "GAME_OVER")) throw error;
  }
}

async function lookAt(invite: string, left: AbortSignal) {
  const { status, gameId, seat, view } = await seatApi.getInvite({ invite }, IN_TIME);
  if (status === InviteStatus.USED && isUnanswered(attemptOf(invite))) await join(invite, undefined, left);
  return { status, seat, view, own: await ownSeat(gameId, seat) };
}

export function JoinPage({ invite }: { invite: string }) {
  const [tries, setTries] = useState(0);
  const { value, error } = useLoad((left) => lookAt(invite, left), [tries, player.value?.id]);
  const seated = value?.status === InviteStatus.USED ? value.own : undefined;
  useEffect(() => seated && redirect("game", seated.gameId, seated.seat), [seated]);
  if (!value || seated) return <Pending error={error} />;
  const { status, view, seat, own } = value;
  if (status === InviteStatus.CANCELLED) {
    return <DeadEnd>{t().start.inviteCancelled}</DeadEnd>;
  }
  if (!view) {
    return <DeadEnd offersSignIn>{t().start.inviteUsed}</DeadEnd>;
  }
  const game = gameOfKind(view.kind);
  if (!game) return <DeadEnd>{t().common.pageCannotShowGame}</DeadEnd>;
  return <Invitation {...{ game, invite, view, seat, own }} onTried={() => setTries(tries + 1)} />;
}

interface InvitationProps {
  game: Game;
  invite: string;
  view: View;
  seat: number;
  /** The seat that the reader has at this table already. */
  own: HeldSeat | undefined;
  onTried: () => void;
}

function Invitation({ game, invite, view, seat, own, onTried }: InvitationProps) {
  const [busy, run] = useTask();
  const take = () => run((left) => join(invite, game, left).then(onTried));
  const others = listOf(view.seats.filter(({ invited }) => !invited).map(plainName));
  return (
    <section class="panel narrow stack invitation">
      <game.Cover title={game.title} />
      <h1>{own ? t().start.inviteIsForAFriend : t().start.invitedTo(game.title)}</h1>
      {own ? (
        <>
          <p class="problem" role="alert">
            {t().start.alreadySeated}
          </p>
          <CopyField label={t().start.sendThisLink} value={location.href} />
          <a class="button primary big" href={href("game", own.gameId, own.seat)}>
            {t().start.backToYourSeat}
          </a>
        </>
      ) : (
        <>
          <p class="muted">{game.goal}</p>
          {others && <bdi>{t().start.atTheTable(others)}</bdi>}
          <TableTerms {...{ game, view, seat }} />
          <Button onClick={() => void ask(game.title, () => <Rules game={game} />)}>{t().start.readTheRules}</Button>
        </>
      )}
      {game.usesDecks && <DeckSelect game={game} field="deck" />}
      <Button class={own ? "" : "primary big"} disabled={busy} onClick={take}>
        {own ? t().start.playThisSeatToo : t().start.joinTheGame}
      </Button>
      {!player.value && !own && <Button onClick={signedIn}>{t().start.chooseANameFirst}</Button>}
    </section>
  );
}
