import type { DeckScore } from "@pb/deck_tool_service";
import { useState } from "preact/hooks";
import { deckToolApi } from "../api/client";
import { hasReason } from "../api/errors";
import { t } from "../language";
import { Button, Pending, Refusal } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useCurrent } from "../ui/hooks";
import { deckName } from "./catalogue";
import { choiceOf, type List } from "./draft";

const percent = (share: number) => `${Math.round(100 * share)}%`;

function ScoreRow({ name, score }: { name: string; score: DeckScore | undefined }) {
  if (!score) return null;
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <b>{percent(score.winShare)}</b>
      </td>
      <td>{t().decks.range(percent(score.low), percent(score.high))}</td>
    </tr>
  );
}

function Trial({ list }: { list: List }) {
  // Every test begins with the same deals, so that two lists can be compared.
  const [seed, setSeed] = useState(0n);
  const { value, error } = useCurrent(
    (signal) => deckToolApi.testDeck({ deck: choiceOf(list), seed }, { signal }),
    [seed],
  );
  if (hasReason(error, "ILLEGAL_DECK")) return <p role="alert">{t().decks.onlyLegalIsTested}</p>;
  const isPlaying = !value && error === undefined;
  return (
    <>
      <p class="muted">{t().decks.aboutTesting}</p>
      <div class="trial" aria-live="polite">
        {isPlaying && <Pending />}
        <Refusal error={error} />
        {value && (
          <table class="deck-figures">
            <thead>
              <tr>
                <th>{t().decks.against(value.starters[0]?.score?.games ?? 0)}</th>
                <th>{t().decks.winShare}</th>
                <th>{t().decks.interval}</th>
              </tr>
            </thead>
            <tbody>
              {value.starters.map((starter) => (
                <ScoreRow name={deckName(starter)} score={starter.score} />
              ))}
            </tbody>
            <tfoot>
              <ScoreRow name={t().decks.allStarters} score={value.overall} />
            </tfoot>
          </table>
        )}
      </div>
      <Button disabled={isPlaying} onClick={() => setSeed(seed + 1n)}>
        {t().decks.tryOtherDeals}
      </Button>
    </>
  );
}

export function showTrial(list: List): void {
  void ask(t().decks.againstTheStarters, () => <Trial list={list} />);
}
