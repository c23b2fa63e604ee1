import type { DeckTally } from "@pb/deck_tool_service";
import { deckToolApi } from "../api/client";
import { IN_TIME } from "../api/retry";
import { t } from "../language";
import { Pending, Refusal } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useLoad } from "../ui/hooks";

function DeckRecord({ deckId }: { deckId: string }) {
  const { value, error } = useLoad(() => deckToolApi.getDeckRecord({ deckId }, IN_TIME));
  if (!value) return error === undefined ? <Pending /> : <Refusal error={error} />;
  const row = (name: string, tally: DeckTally | undefined) => (
    <tr>
      <th scope="row">{name}</th>
      <td>{tally?.wins ?? 0}</td>
      <td>{tally?.losses ?? 0}</td>
      <td>{tally?.draws ?? 0}</td>
    </tr>
  );
  return (
    <>
      <table class="deck-figures">
        <thead>
          <tr>
            <th>{t().decks.whichGames}</th>
            <th>{t().decks.won}</th>
            <th>{t().decks.lost}</th>
            <th>{t().decks.drawn}</th>
          </tr>
        </thead>
        <tbody>
          {row(t().decks.allGames, value.all)}
          {row(t().decks.withThePresentList, value.presentList)}
          {row(t().decks.againstPlayers, value.againstPlayers)}
        </tbody>
      </table>
      <p class="muted">{t().decks.aboutTheRecord}</p>
    </>
  );
}

export function showRecord(deckId: string): void {
  void ask(t().decks.yourRecord, () => <DeckRecord deckId={deckId} />);
}
