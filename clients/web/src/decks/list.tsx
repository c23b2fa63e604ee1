import type { Deck, DeckList } from "@pb/deck";
import { GameKind } from "@pb/game";
import { useState } from "preact/hooks";
import { deckApi } from "../api/client";
import { hasReason } from "../api/errors";
import { player } from "../api/identity";
import { resending } from "../api/retry";
import { CardBack } from "../art/back";
import { gameOfKind } from "../games";
import { cardCount, t } from "../language";
import { go, href } from "../router";
import { changeSetup } from "../start/launch";
import { Button, Pending } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useLoad, useTask } from "../ui/hooks";
import { CardFace, printed } from "./card";
import { catalogue, deckName, isDamaged, listDecks, loadCatalogue } from "./catalogue";
import { beginDeck, drafts, NEW, setDraft, sizeOf } from "./draft";
import { showExport } from "./export";
import { askImport, forgetImport } from "./import";
import { freeName } from "./names";
import { Damage } from "./problems";
import { showRecord } from "./record";
import { showLink } from "./share";

export function playWith(deckId: string): void {
  const duel = gameOfKind(GameKind.DUEL);
  if (!duel) return;
  changeSetup(duel, { deck: deckId });
  go("new", duel.name);
}

function DeckTile({ deck, onCopy, onDeleted }: { deck: Deck; onCopy: () => void; onDeleted: () => void }) {
  const [, run] = useTask();
  const { list = { cards: [], firstEnergy: "" } } = deck;
  const name = deckName(deck);
  const cover = catalogue.value.find(list.firstEnergy);
  const damaged = isDamaged(deck);
  const remove = async (left: AbortSignal) => {
    if (!(await confirmed(t().decks.deleteName(name), t().decks.confirmDelete, t().decks.aboutDeleting))) return;
    try {
      await resending((options) => deckApi.deleteDeck({ id: deck.id }, options), left);
    } catch (error) {
      // An earlier try, or another device, has deleted it.
      if (!hasReason(error, "NO_SUCH_DECK")) throw error;
    }
    setDraft(deck.id, undefined);
    onDeleted();
  };
  return (
    <li class="panel deck-tile">
      <div class="duel-card">{cover ? <CardFace card={printed(cover)} /> : <CardBack />}</div>
      <div class="stack">
        <h3>
          <bdi>{name}</bdi>
        </h3>
        {damaged && <Damage />}
        <p class="muted">
          {!damaged && cardCount(sizeOf(list))} {deck.starter && <span class="badge">{t().decks.starter}</span>}
          {deck.problems.length > 0 && !damaged && <span class="badge minus">{t().decks.notLegalYet}</span>}{" "}
          {drafts.value[deck.id] && <span class="badge">{t().decks.unsavedChanges}</span>}
        </p>
        <div class="row small">
          {deck.problems.length === 0 && (
            <Button class="primary" onClick={() => playWith(deck.id)}>
              {t().common.play}
            </Button>
          )}
          {!deck.starter && (
            <a class="button" href={href("decks", deck.id)}>
              {t().decks.edit}
            </a>
          )}
          {!damaged && (
            <>
              <Button onClick={onCopy}>{t().common.copy}</Button>
              {!deck.starter && <Button onClick={() => showRecord(deck.id)}>{t().decks.record}</Button>}
              {!deck.starter && <Button onClick={() => showLink(deck.id)}>{t().decks.share}</Button>}
              <Button onClick={() => showExport(name, list)}>{t().decks.export}</Button>
            </>
          )}
          {!deck.starter && <Button onClick={() => run(remove)}>{t().decks.delete}</Button>}
        </div>
      </div>
    </li>
  );
}

export function DecksPage() {
  const [deletions, setDeletions] = useState(0);
  const { value: decks, error } = useLoad(() => loadCatalogue().then(listDecks), [player.value, deletions]);
  if (!decks) return <Pending error={error} />;
  const begin = async (name: string, list?: DeckList) => {
    const { throwAwayUnsavedDeck, throwItAway } = t().decks;
    const mayBegin = !drafts.value[NEW]?.cards.length || (await confirmed(throwAwayUnsavedDeck, throwItAway));
    if (mayBegin) beginDeck(freeName(name, decks), list);
    return mayBegin;
  };
  const tiles = (starter: boolean) => (
    <ul class="deck-tiles">
      {decks
        .filter((deck) => deck.starter === starter)
        .map((deck) => (
          <DeckTile
            key={deck.id}
            deck={deck}
            onCopy={() => begin(t().decks.nameCopy(deckName(deck)), deck.list)}
            onDeleted={() => setDeletions((count) => count + 1)}
          />
        ))}
    </ul>
  );
  const importDeck = async () => {
    const imported = await askImport();
    if (imported && (await begin(imported.name, imported.list))) forgetImport();
  };
  // A new deck, and the changes to any that has been deleted elsewhere.
  const unstored = Object.entries(drafts.value).filter(([id]) => !decks.some((deck) => deck.id === id));
  return (
    <div class="home">
      <section>
        <h1>{t().decks.yourDecks}</h1>
        <p class="muted">{t().decks.introduction}</p>
        <div class="row">
          <Button class="primary" onClick={() => begin(t().decks.myDeck)}>
            {t().decks.newDeck}
          </Button>
          <Button onClick={importDeck}>{t().decks.import}</Button>
          {unstored.map(
            ([id, draft]) => draft && <a href={href("decks", id)}>{t().decks.resumeUnsavedDeck(draft.name)}</a>,
          )}
        </div>
        {tiles(false)}
      </section>
      <section>
        <h2>{t().decks.starterDecks}</h2>
        {tiles(true)}
      </section>
    </div>
  );
}
