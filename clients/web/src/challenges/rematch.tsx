import type { View } from "@pb/game";
import { useState } from "preact/hooks";
import { explain, hasReason, wantsSignIn } from "../api/errors";
import { DeckPicker, deckChoice } from "../decks/picker";
import type { Game } from "../games/game";
import { t } from "../language";
import { href } from "../router";
import type { Access } from "../table/follow";
import { Button } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { SignInButton } from "../ui/notices";
import { challenges, isOpen, rematch } from "./state";

function refusal(error: unknown): string {
  if (!hasReason(error, "OFFLINE")) return explain(error);
  return t().challenges.opponentLeftNoRematch;
}

export function Rematch({ game, view, access }: { game: Game; view: View; access: Access }) {
  const [deck, setDeck] = useState("");
  const [error, setError] = useState<unknown>();
  const [busy, run] = useTask();
  const isAsked = challenges.value.some(
    ({ challenge }) => challenge.rematchOf === view.gameId && isOpen(challenge) && !challenge.toAnswer,
  );
  const ask = async (left: AbortSignal) => {
    setError(undefined);
    const isGuest = !view.seats[view.seat ?? 0]?.playerId;
    await rematch(access, isGuest, deckChoice(deck), left).catch(setError);
  };
  return (
    <>
      {error !== undefined && (
        <p class="problem" role="alert">
          {refusal(error)} <a href={href("new", game.name)}>{t().challenges.setUpNewGame}</a>
        </p>
      )}
      {wantsSignIn(error) && <SignInButton onSignedIn={() => setError(undefined)} />}
      {game.usesDecks && <DeckPicker isRematch value={deck} onChange={setDeck} />}
      <Button class="primary" disabled={busy || isAsked} onClick={() => run(ask)}>
        {t().challenges.rematch}
      </Button>
    </>
  );
}
