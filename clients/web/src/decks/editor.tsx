import { type Card, CardType, type Deck } from "@pb/deck";
import { useState } from "preact/hooks";
import { deckApi } from "../api/client";
import { explain } from "../api/errors";
import { cardCount, t } from "../language";
import { redirect } from "../router";
import { signedIn } from "../start/account";
import { Button, classes, Pending, TextField } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useLoad, useTask } from "../ui/hooks";
import { tell } from "../ui/notices";
import { cardName, elementClass, inspect, printed } from "./card";
import { catalogue, deckName, fetchDeck, isDamaged, loadCatalogue } from "./catalogue";
import { type Draft, draftOf, drafts, NEW, setDraft, sizeOf, withCopies } from "./draft";
import { showExport } from "./files";
import { playWith } from "./list";
import { Damage, Problems } from "./problems";
import { saveDraft } from "./save";
import { CardSearch, COSTS, TOP_COST } from "./search";

export function EditorPage({ id }: { id: string }) {
  const { value, error } = useLoad(async () => {
    await loadCatalogue();
    return { deck: id === NEW ? undefined : await fetchDeck(id) };
  });
  return value ? <Editor id={id} opened={value.deck} /> : <Pending error={error} />;
}

function entriesOf({ cards }: Draft) {
  const entries = cards.map((entry) => {
    const card = catalogue.value.find(entry.name);
    return { ...entry, face: card && printed(card) };
  });
  return entries.sort((a, b) => (a.face?.cost ?? -1) - (b.face?.cost ?? -1));
}

function Curve({ draft }: { draft: Draft }) {
  const entries = entriesOf(draft);
  const counts = COSTS.map(([cost]) =>
    sizeOf({ cards: entries.filter(({ face }) => face && Math.min(face.cost, TOP_COST) === cost) }),
  );
  return (
    <figure>
      <figcaption>{t().decks.energyCurve}</figcaption>
      <div class="curve">
        {COSTS.map(([cost, label]) => (
          <div role="img" aria-label={t().decks.costLabel(label) + cardCount(counts[cost] ?? 0)}>
            <small>{counts[cost] || ""}</small>
            <i style={{ height: `${(44 * (counts[cost] ?? 0)) / Math.max(1, ...counts)}px` }} />
            {label}
          </div>
        ))}
      </div>
    </figure>
  );
}

function Editor({ id, opened }: { id: string; opened: Deck | undefined }) {
  const [saved, setSaved] = useState(opened);
  const [busy, run] = useTask();
  const changed = drafts.value[id];
  const draft = changed ?? draftOf(saved ? deckName(saved) : t().decks.myDeck, saved?.list, saved?.revision);
  const list = { cards: draft.cards, firstEnergy: draft.firstEnergy };
  const { value: check, error } = useLoad(() => deckApi.checkDeck({ list }), [JSON.stringify(list)]);
  const firstEnergy = catalogue.value.find(draft.firstEnergy);

  const save = async (left: AbortSignal) => {
    if (!(await signedIn())) return;
    const deck = await saveDraft(id, draft, saved && !saved.starter ? id : "", left);
    setSaved(deck);
    tell(t().decks.saved);
    if (deck.id !== id && !left.aborted) redirect("decks", deck.id);
  };
  const revert = async () => {
    if (!(await confirmed(t().decks.throwAwayYourChanges, t().decks.throwThemAway))) return;
    setSaved(await fetchDeck(id));
    setDraft(id, undefined);
  };

  const stepper = (entry: string, name: string) => {
    const count = draft.cards.find((listed) => listed.name === entry)?.count ?? 0;
    const step = (change: number) => () => setDraft(id, withCopies(draft, entry, change));
    return (
      <span class={classes("stepper", { used: count > 0 })}>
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
    const [entry, name] = [catalogue.value.entryFor(card), cardName(printed(card))];
    if (card.cardType !== CardType.FIRST_ENERGY) return stepper(entry, name);
    const chosen = card === firstEnergy;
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
      <section class="panel stack deck-sheet" aria-label={t().decks.theDeck}>
        <TextField label={t().decks.deckName} value={draft.name} onInput={(name) => setDraft(id, { ...draft, name })} />
        <div class="row small">
          <Button class="primary" disabled={busy || (saved && !changed)} onClick={() => run(save)}>
            {t().decks.save}
          </Button>
          {saved && changed && <Button onClick={() => run(revert)}>{t().decks.revert}</Button>}
          {saved?.problems.length === 0 && !changed && (
            <Button onClick={() => playWith(id)}>{t().decks.playWithIt}</Button>
          )}
          <Button onClick={() => showExport(draft.name, list)}>{t().decks.export}</Button>
        </div>
        {saved && isDamaged(saved) && <Damage />}
        <div role="status">
          <b>{cardCount(sizeOf(draft))}</b>{" "}
          {check?.problems.length === 0 && <span class="badge good">{t().decks.readyToPlay}</span>}
          {check && <Problems problems={check.problems} />}
          {error !== undefined && <p class="problem">{explain(error)}</p>}
        </div>
        <Curve draft={draft} />
        <p>
          <small>{t().decks.firstEnergy}</small>
          {firstEnergy ? cardName(printed(firstEnergy)) : draft.firstEnergy || "–"}
        </p>
        <ul class="entries">
          {entriesOf(draft).map(({ name, face }) => (
            <li key={name} class={face && elementClass(face.element)}>
              <span class="pip">{face?.cost ?? "?"}</span>
              <button type="button" class="plain" onClick={() => face && inspect(face)}>
                {face ? cardName(face) : name}
              </button>
              {stepper(name, face ? cardName(face) : name)}
            </li>
          ))}
        </ul>
      </section>
      <CardSearch controls={controls} />
    </div>
  );
}
