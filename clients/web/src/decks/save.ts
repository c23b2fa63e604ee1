import type { Deck } from "@pb/deck";
import { isRefusal, requestId } from "../api/attempts";
import { deckApi } from "../api/client";
import { resending } from "../api/retry";
import { type Draft, drafts, type Save, setDraft } from "./draft";

const contentOf = ({ name, cards, firstEnergy }: Save | Draft) => ({ name, cards, firstEnergy });

function send({ deckId, name, cards, firstEnergy, revision, requestId }: Save, left: AbortSignal) {
  const list = { cards, firstEnergy };
  return resending<{ deck?: Deck }>(
    (options) =>
      deckId
        ? deckApi.updateDeck({ deck: { id: deckId, name, list, revision }, requestId }, options)
        : deckApi.createDeck({ name, list, requestId }, options),
    left,
  );
}

/**
 * Stores the draft that is kept under `id`.
 * A save whose answer was lost is sent again first, since the server may hold its deck or its revision.
 */
export async function saveDraft(id: string, draft: Draft, left: AbortSignal): Promise<Deck> {
  const { deckId = "", revision } = draft;
  const save = draft.unanswered ?? { ...contentOf(draft), deckId, revision, requestId: requestId() };
  const isSent = (other: Draft) => JSON.stringify(contentOf(other)) === JSON.stringify(contentOf(save));
  const latest = () => ({ ...(drafts.peek()[id] ?? draft), unanswered: undefined });
  setDraft(id, { ...draft, unanswered: save });
  let deck: Deck;
  try {
    deck = (await send(save, left)).deck as Deck;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    setDraft(id, latest());
    if (isSent(draft)) throw error;
    return saveDraft(id, latest(), left);
  }
  // Cards that were added while the call was under way stay as a draft.
  const rest = { ...latest(), deckId: deck.id, revision: save.deckId ? save.revision + 1 : 1 };
  // The answer to an old save says nothing of what has happened to the deck since.
  if (draft.unanswered) return saveDraft(id, rest, left);
  setDraft(id, undefined);
  if (!isSent(rest)) setDraft(deck.id, rest);
  return deck;
}
