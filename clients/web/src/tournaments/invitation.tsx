import { useState } from "preact/hooks";
import { tournamentApi } from "../api/client";
import { Card } from "../challenges/card";
import { accept, decline, type Known } from "../challenges/state";
import { deckChoice, DeckPicker } from "../decks/picker";
import { gameOfKind } from "../games";
import { t } from "../language";
import { go, href, route } from "../router";
import { setupOf } from "../start/launch";
import { Button } from "../ui/controls";
import { useLoad, useTask, useTitle } from "../ui/hooks";
import { tell } from "../ui/notices";
import { enteredWords } from "./entry";
import { Terms } from "./heading";

export function Invitation({ known }: { known: Known }) {
  const { id, kind, challenger, tournamentId, tournamentTitle } = known.challenge;
  const game = gameOfKind(kind);
  const [deck, setDeck] = useState(game?.usesDecks ? setupOf(game).deck : "");
  const [busy, run] = useTask();
  const tournament = useLoad(() => tournamentApi.getTournament({ tournament: tournamentId })).value?.tournament;
  useTitle(t().tournaments.anInvitation);
  const enter = async () => {
    const before = route.peek();
    await accept(known, deckChoice(deck));
    // The first game may have started before the answer came.
    if (route.peek() !== before || location.hash.startsWith(href("game"))) tell(enteredWords());
    else go("tournament", tournamentId);
  };
  const heading = (
    <>
      <bdi>{challenger}</bdi>
      {t().tournaments.invitesYou}
    </>
  );
  return (
    <Card {...{ kind, heading, id }}>
      <a href={href("tournament", tournamentId)}>
        <bdi>{tournamentTitle || t().tournaments.seeTheTournament}</bdi>
      </a>
      {tournament && <Terms tournament={tournament} />}
      {game?.usesDecks && <DeckPicker value={deck} onChange={setDeck} />}
      <div class="row end">
        <Button disabled={busy} onClick={() => run(() => decline(known, ""))}>
          {t().common.decline}
        </Button>
        <Button class="primary" disabled={busy} onClick={() => run(enter)}>
          {t().tournaments.enter}
        </Button>
      </div>
    </Card>
  );
}
