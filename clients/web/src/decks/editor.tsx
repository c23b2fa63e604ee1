import { type Card, CardType, type Deck } from "@pb/deck";
import { useRef, useState } from "preact/hooks";
import { hasReason } from "../api/errors";
import { retrying } from "../api/retry";
import { t } from "../language";
import { redirect } from "../router";
import { signedIn } from "../start/account";
import { Button, classes, Pending, TextField } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useLoad, useTask } from "../ui/hooks";
import { tell } from "../ui/notices";
import { elementClass, inspect, printed } from "./card";
import { catalogue, deckName, fetchDeck, isDamaged, loadCatalogue } from "./catalogue";
import { saveOrAsk } from "./conflict";
import { Curve } from "./curve";
import { byCost, draftOf, drafts, NEW, setDraft, withCopies } from "./draft";
import { showExport } from "./export";
import { showHands } from "./hands";
import { playWith } from "./list";
import { entryName, printingName } from "./names";
import { Damage, FaultMark, faultOf } from "./problems";
import { showRecord } from "./record";
import { CardSearch } from "./search";
import { showLink } from "./share";
import { DeckStatus, useCheck } from "./status";
import { showTrial } from "./trial";

/** Gives nothing for a new deck, or for one that has been deleted under its unsaved changes. */
async function storedDeck(id: string): Promise<Deck | undefined> {
  try {
    return id === NEW ? undefined : await fetchDeck(id);
  } catch (error) {
    if (!hasReason(error, "NO_SUCH_DECK") || !drafts.peek()[id]) throw error;
  }
}

export function EditorPage({ id }: { id: string }) {
  const { value, error } = useLoad(async () => {
    await loadCatalogue();
    return { deck: await storedDeck(id) };
  });
  return value ? <Editor id={id} opened={value.deck} /> : <Pending error={error} />;
}

function Editor({ id, opened }: { id: string; opened: Deck | undefined }) {
  const [saved, setSaved] = useState(opened);
  const [busy, run] = useTask();
  const changed = drafts.value[id];
  const draft = changed ?? draftOf(saved ? deckName(saved) : t().decks.myDeck, saved?.list, saved?.revision);
  const list = { cards: draft.cards, firstEnergy: draft.firstEnergy };
  const check = useCheck(list);
  const isOwn = saved !== undefined && !saved.starter;
  // A row stays when its last copy goes, or the next row would slide under the pointer.
  const rows = useRef(new Set<string>()).current;
  for (const { name } of draft.cards) rows.add(name);

  const save = async (left: AbortSignal) => {
    if (!(await signedIn())) return;
    const deck = await saveOrAsk(id, { deckId: id === NEW || saved?.starter ? "" : id, ...draft }, left);
    if (!deck) return;
    setSaved(deck);
    tell(t().decks.saved);
    if (deck.id !== id && !left.aborted) redirect("decks", deck.id);
  };
  const revert = async (left: AbortSignal) => {
    if (!(await confirmed(t().decks.throwAwayYourChanges, t().decks.throwThemAway))) return;
    const deck = await retrying(() => storedDeck(id), left);
    setSaved(deck);
    setDraft(id, undefined);
    rows.clear();
    if (!deck && !left.aborted) redirect("decks");
  };

  const copiesOf = (entry: string) => draft.cards.find(({ name }) => name === entry)?.count ?? 0;
  const faultIn = (entry: string) => (copiesOf(entry) > 0 ? faultOf(entry, check.problems) : "");
  const stepper = (entry: string) => {
    const [count, name] = [copiesOf(entry), entryName(entry)];
    const step = (change: number) => () => setDraft(id, withCopies(draft, entry, change));
    return (
      <span class={classes("stepper", { used: count > 0, faulty: faultIn(entry) })}>
        <Button repeats label={t().decks.removeName(name)} disabled={count === 0} onClick={step(-1)}>
          −
        </Button>
        <b>{count}</b>
        <Button repeats label={t().decks.addName(name)} onClick={step(1)}>
          +
        </Button>
      </span>
    );
  };
  const controls = (card: Card) => {
    const [entry, name] = [catalogue.value.entryFor(card), printingName(card)];
    if (card.cardType !== CardType.FIRST_ENERGY) return stepper(entry);
    const chosen = card === catalogue.value.find(draft.firstEnergy);
    return (
      <Button
        class={classes("choose", { primary: chosen })}
        label={chosen ? t().decks.chosenName(name) : t().decks.chooseName(name)}
        onClick={() => setDraft(id, { ...draft, firstEnergy: entry })}
      >
        {chosen ? t().decks.chosen : t().decks.choose}
      </Button>
    );
  };

  return (
    <div class="editor">
      <h1 class="unseen">{t().decks.deckBuilder}</h1>
      <DeckStatus list={list} check={check}>
        <div class="row small">
          <Button disabled={busy || !changed} onClick={() => run(revert)}>
            {t().decks.revert}
          </Button>
          <Button class="primary" disabled={busy || (saved && !changed)} onClick={() => run(save)}>
            {t().decks.save}
          </Button>
        </div>
      </DeckStatus>
      <section class="panel stack deck-sheet" aria-label={t().decks.theDeck}>
        {saved && isDamaged(saved) && <Damage />}
        <TextField label={t().decks.deckName} value={draft.name} onInput={(name) => setDraft(id, { ...draft, name })} />
        <div class="deck-tools small">
          <Button disabled={saved?.problems.length !== 0 || changed !== undefined} onClick={() => playWith(id)}>
            {t().decks.playWithIt}
          </Button>
          <Button onClick={() => showHands(list)}>{t().decks.sampleHands}</Button>
          <Button onClick={() => showTrial(list)}>{t().decks.test}</Button>
          <Button disabled={!isOwn} onClick={() => showRecord(id)}>
            {t().decks.record}
          </Button>
          <Button disabled={!isOwn} onClick={() => showLink(id)}>
            {t().decks.share}
          </Button>
          <Button onClick={() => showExport(draft.name, list)}>{t().decks.export}</Button>
        </div>
        <Curve list={list} />
        <p class="first-energy">
          <span>
            <small>{t().decks.firstEnergy}</small>
            {entryName(draft.firstEnergy) || "–"}
          </span>
          <FaultMark fault={faultOf(draft.firstEnergy, check.problems)} />
        </p>
        <ul class="entries">
          {byCost([...rows]).map((entry) => {
            const card = catalogue.value.find(entry);
            const face = card && printed(card);
            const state = { faulty: faultIn(entry), emptied: copiesOf(entry) === 0 };
            return (
              <li key={entry} class={classes(face ? elementClass(face.element) : "", state)}>
                <span class="pip">{face?.cost ?? "?"}</span>
                {face ? (
                  <button type="button" class="plain" onClick={() => inspect(face)}>
                    {entryName(entry)}
                  </button>
                ) : (
                  <bdi>{entry}</bdi>
                )}
                <FaultMark fault={state.faulty} />
                {stepper(entry)}
              </li>
            );
          })}
        </ul>
      </section>
      <CardSearch controls={controls} />
    </div>
  );
}
