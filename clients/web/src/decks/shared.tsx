import { CardType } from "@pb/deck";
import { withSameId } from "../api/attempts";
import { deckToolApi } from "../api/client";
import { IN_TIME, resending } from "../api/retry";
import { CardBack } from "../art/back";
import { cardCount, t } from "../language";
import { go } from "../router";
import { signedIn } from "../start/account";
import { Button, Pending } from "../ui/controls";
import { useLoad, useTask } from "../ui/hooks";
import { tell } from "../ui/notices";
import { typeName } from "./card";
import { catalogue, loadCatalogue } from "./catalogue";
import { Curve } from "./curve";
import { byCost, draftOf, sizeOf } from "./draft";
import { showExport } from "./export";
import { showHands } from "./hands";
import { Problems, Verdict } from "./problems";
import { CardTile } from "./search";
import { showTrial } from "./trial";

async function copyDeck(link: string, left: AbortSignal): Promise<void> {
  if (!(await signedIn())) return;
  const { deck } = await withSameId(["copy deck", link], (requestId) =>
    resending((options) => deckToolApi.copySharedDeck({ link, requestId }, options), left),
  );
  if (!deck) return;
  tell(t().decks.copiedAs(deck.name));
  if (!left.aborted) go("decks", deck.id);
}

function Entry({ entry, caption }: { entry: string; caption: string }) {
  const card = catalogue.value.find(entry);
  const copies = <b class="copies">{caption}</b>;
  if (card) return <CardTile card={card}>{copies}</CardTile>;
  return (
    <li>
      <div class="duel-card">
        <CardBack />
      </div>
      {copies}
      <bdi class="problem">{entry}</bdi>
    </li>
  );
}

/** What a deck's link opens. */
export function SharedDeckPage({ code }: { code: string }) {
  const [busy, run] = useTask();
  const { value: deck, error } = useLoad(async () => {
    await loadCatalogue();
    return (await deckToolApi.getSharedDeck({ link: code }, IN_TIME)).deck;
  });
  if (!deck) return <Pending error={error} />;
  const list = draftOf(deck.name, deck.list);
  const counts = new Map(list.cards.map(({ name, count }) => [name, count]));
  return (
    <div class="shared-deck">
      <section class="panel stack">
        <header>
          <p class="muted">{t().decks.aSharedDeck}</p>
          <h1>
            <bdi>{deck.name}</bdi>
          </h1>
        </header>
        <p>
          <b>{cardCount(sizeOf(list))}</b> <Verdict problems={deck.problems} />
        </p>
        <Button class="primary" disabled={busy} onClick={() => run((left) => copyDeck(code, left))}>
          {t().decks.copyToMyDecks}
        </Button>
        <div class="deck-tools small">
          <Button onClick={() => showHands(list)}>{t().decks.sampleHands}</Button>
          <Button onClick={() => showTrial(list)}>{t().decks.test}</Button>
          <Button onClick={() => showExport(deck.name, list)}>{t().decks.export}</Button>
        </div>
        <Curve list={list} />
        {deck.problems.length > 0 && <Problems problems={deck.problems} />}
      </section>
      <ul class="card-grid" aria-label={t().decks.cards}>
        {list.firstEnergy && <Entry entry={list.firstEnergy} caption={typeName(CardType.FIRST_ENERGY)} />}
        {byCost([...counts.keys()]).map((entry) => (
          <Entry key={entry} entry={entry} caption={`×${counts.get(entry)}`} />
        ))}
      </ul>
    </div>
  );
}
