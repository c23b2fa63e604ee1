import { useState } from "preact/hooks";
import { deckToolApi } from "../api/client";
import { hasReason } from "../api/errors";
import { IN_TIME } from "../api/retry";
import { t } from "../language";
import { Button, Pending, Refusal } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useLoad } from "../ui/hooks";
import { CardFace, cardLabel, printed } from "./card";
import { catalogue } from "./catalogue";
import { choiceOf, type List } from "./draft";

function Hands({ list }: { list: List }) {
  const [deals, setDeals] = useState(0);
  const { value, error } = useLoad(() => deckToolApi.dealSampleHands({ deck: choiceOf(list) }, IN_TIME), [deals]);
  if (hasReason(error, "ILLEGAL_DECK")) return <p role="alert">{t().decks.noHandFromThis}</p>;
  const cards = value?.hands[0]?.cardIds.flatMap((id) => catalogue.value.withId(id) ?? []).map(printed);
  return (
    <>
      <div class="sample-hand" aria-live="polite">
        {!value && error === undefined && <Pending />}
        <Refusal error={error} />
        {cards?.map((card) => (
          <div class="duel-card" role="img" aria-label={cardLabel(card)}>
            <CardFace card={card} />
          </div>
        ))}
      </div>
      {value && value.unknownCards > 0 && <p class="muted">{t().decks.unknownLeftOut(value.unknownCards)}</p>}
      <Button class="primary" repeats onClick={() => setDeals(deals + 1)}>
        {t().decks.dealAgain}
      </Button>
    </>
  );
}

export function showHands(list: List): void {
  void ask(t().decks.anOpeningHand, () => <Hands list={list} />);
}
