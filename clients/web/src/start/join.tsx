import { Code } from "@connectrpc/connect";
import { useEffect, useState } from "preact/hooks";
import { withSameId } from "../api/attempts";
import { gameApi } from "../api/client";
import { hasCode } from "../api/errors";
import { player } from "../api/identity";
import { resending, retrying } from "../api/retry";
import { heldSeats, holdSeat } from "../api/seats";
import type { Game } from "../games/game";
import { t } from "../language";
import { href, redirect } from "../router";
import { Button, DeadEnd } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { signedIn } from "./account";
import { deckChooser, justCreated, setupOf } from "./launch";
import { DeckSelect } from "./setup";

export function JoinPage({ game, invite }: { game: Game; invite: string }) {
  const [spent, setSpent] = useState(false);
  const [busy, run] = useTask();
  const held = heldSeats.value.find(({ joinedBy }) => joinedBy === invite);
  useEffect(() => held && redirect("game", held.gameId, held.seat), [held]);

  const join = async (left: AbortSignal) => {
    try {
      const { gameId, seat, token } = await withSameId(["join", invite], async (requestId) => {
        const deck = (await retrying(() => deckChooser(game, requestId), left))(setupOf(game).deck);
        return resending((options) => gameApi.joinGame({ invite, requestId, deck }, options), left);
      });
      justCreated.add(gameId);
      holdSeat({ gameId, seat, token, since: Date.now(), joinedBy: invite });
    } catch (error) {
      if (!hasCode(error, Code.NotFound)) throw error;
      setSpent(true);
    }
  };
  if (spent) {
    return (
      <DeadEnd>
        {t(
          "This invite has been used or withdrawn. Ask for a new one.",
          "この招待は使用済みか、取り消されています。新しい招待をもらってください。",
        )}
      </DeadEnd>
    );
  }
  return (
    <section class="panel narrow stack">
      <game.Cover title={game.title} />
      <h1>{t(`You are invited to ${game.title}`, `${game.title}に招待されています`)}</h1>
      <p class="muted">
        {game.goal} <a href={href("rules", game.name)}>{t("Read the rules", "ルールを読む")}</a>
      </p>
      {game.usesDecks && <DeckSelect game={game} field="deck" />}
      <Button class="primary big" disabled={busy} onClick={() => run(join)}>
        {t("Join the game", "参加する")}
      </Button>
      {!player.value && <Button onClick={signedIn}>{t("Choose a name first", "先に名前を決める")}</Button>}
    </section>
  );
}
