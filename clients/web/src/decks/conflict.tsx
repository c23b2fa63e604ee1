import type { Deck } from "@pb/deck";
import { hasReason, subjectOf } from "../api/errors";
import { retrying } from "../api/retry";
import { cardCount, t } from "../language";
import { Button } from "../ui/controls";
import { ask } from "../ui/dialog";
import { listDecks } from "./catalogue";
import { type Draft, drafts, setDraft, sizeOf } from "./draft";
import { freeName } from "./names";
import { saveDraft } from "./save";

/** Gives the draft as it is to be saved: over `rival`, or as a new deck named `name`. */
function askHowToSave(title: string, draft: Draft, name: string, rival: Deck | undefined) {
  const asNew = { ...draft, name, deckId: "" };
  return ask<Draft>(title, (close) => (
    <>
      <p>
        {rival
          ? t().decks.aboutOverwriting(rival.name, cardCount(sizeOf(rival.list ?? { cards: [] })), name)
          : t().decks.aboutSavingAnew(name)}
      </p>
      <div class="row end">
        <Button onClick={close}>{t().common.neverMind}</Button>
        {rival && (
          <Button class="danger" onClick={() => close({ ...draft, deckId: rival.id, revision: rival.revision })}>
            {t().decks.overwrite}
          </Button>
        )}
        <Button class="primary" onClick={() => close(asNew)}>
          {rival ? t().decks.keepBoth : t().decks.saveAsANewDeck}
        </Button>
      </div>
    </>
  ));
}

/** Like `saveDraft`. If the stored deck has changed or gone, or another has the name, the player chooses, or gives up. */
export async function saveOrAsk(id: string, draft: Draft, left: AbortSignal): Promise<Deck | undefined> {
  try {
    return await saveDraft(id, draft, left);
  } catch (error) {
    const refused = drafts.peek()[id] ?? draft;
    const isNameTaken = !refused.deckId && hasReason(error, "NAME_TAKEN");
    if (!isNameTaken && !hasReason(error, "STALE_REVISION") && !hasReason(error, "NO_SUCH_DECK")) throw error;
    const own = (await retrying(listDecks, left)).filter(({ starter }) => !starter);
    left.throwIfAborted();
    const rival = own.find((deck) => (isNameTaken ? deck.name === subjectOf(error) : deck.id === refused.deckId));
    const { nameIsTaken, changedElsewhere, deletedElsewhere } = t().decks;
    const title = !rival ? deletedElsewhere : isNameTaken ? nameIsTaken : changedElsewhere;
    const name = freeName(isNameTaken ? subjectOf(error) : refused.name, own);
    const chosen = await askHowToSave(title, refused, name, rival);
    if (chosen?.deckId && chosen.deckId !== id) setDraft(chosen.deckId, undefined);
    return chosen && saveOrAsk(id, chosen, left);
  }
}
