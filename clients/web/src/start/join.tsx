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
  return { status, seat, view, own: (await ownSeat(gameId, seat)) ?? (await ownSeat(gameId)) };
}

export function JoinPage({ invite }: { invite: string }) {
  const [tries, setTries] = useState(0);
  const { value, error } = useLoad((left) => lookAt(invite, left), [tries, player.value?.id]);
  const seated = value?.status === InviteStatus.USED ? value.own : undefined;
  useEffect(() => seated && redirect("game", seated.gameId, seated.seat), [seated]);
  if (!value || seated) return <Pending error={error} />;
  const { status, view, seat, own } = value;
  if (status === InviteStatus.CANCELLED) {
    return (
      <DeadEnd>
        {t(
          "This game was cancelled before it began. Ask for a new invite.",
          "このゲームは始まる前に取り消されました。新しい招待をもらってください。",
        )}
      </DeadEnd>
    );
  }
  if (!view) {
    return (
      <DeadEnd offersSignIn>
        {t(
          "This invite has been used. If that was not you, ask for a new one.",
          "この招待は使用済みです。使ったのがあなたでなければ、新しい招待をもらってください。",
        )}
      </DeadEnd>
    );
  }
  const game = gameOfKind(view.kind);
  if (!game) return <DeadEnd>{t("This page cannot show that game.", "このゲームは表示できません。")}</DeadEnd>;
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
      <h1>
        {own
          ? t("This invite is for a friend", "この招待は友だち用です")
          : t(`You are invited to ${game.title}`, `${game.title}に招待されています`)}
      </h1>
      {own ? (
        <>
          <p class="problem" role="alert">
            {t(
              "You already have a seat in this game. The link works once: if you use it, your friend cannot.",
              "あなたはもうこのゲームの席に着いています。リンクは1回しか使えないため、あなたが使うと友だちは参加できません。",
            )}
          </p>
          <CopyField
            label={t("Send this link to a friend", "このリンクを友だちに送ってください")}
            value={location.href}
          />
          <a class="button primary big" href={href("game", own.gameId, own.seat)}>
            {t("Back to your seat", "自分の席に戻る")}
          </a>
        </>
      ) : (
        <>
          <p class="muted">{game.goal}</p>
          {others && <bdi>{t(`At the table: ${others}`, `参加者：${others}`)}</bdi>}
          <TableTerms {...{ game, view, seat }} />
          <Button onClick={() => void ask(game.title, () => <Rules game={game} />)}>
            {t("Read the rules", "ルールを読む")}
          </Button>
        </>
      )}
      {game.usesDecks && <DeckSelect game={game} field="deck" />}
      <Button class={own ? "" : "primary big"} disabled={busy} onClick={take}>
        {own ? t("Play this seat too", "この席も自分で使う") : t("Join the game", "参加する")}
      </Button>
      {!player.value && !own && <Button onClick={signedIn}>{t("Choose a name first", "先に名前を決める")}</Button>}
    </section>
  );
}
