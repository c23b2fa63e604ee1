import { useState } from "preact/hooks";
import { requestId } from "../api/attempts";
import { deckToolApi } from "../api/client";
import { IN_TIME, resending } from "../api/retry";
import { t } from "../language";
import { href } from "../router";
import { Button, CopyField, Pending, Refusal } from "../ui/controls";
import { ask, confirmed } from "../ui/dialog";
import { type Loaded, useLoad, useTask } from "../ui/hooks";
import { complain, tell } from "../ui/notices";
import { drafts } from "./draft";

/** It goes on when the player leaves the page: they must be able to count on the link's end. */
async function withdrawLink(deckId: string): Promise<void> {
  if (!(await confirmed(t().decks.withdrawTheLinkQuestion, t().decks.withdrawIt, t().decks.aboutWithdrawing))) return;
  const request = { deckId, requestId: requestId() };
  await resending((options) => deckToolApi.withdrawDeckLink(request, options));
  tell(t().decks.linkWithdrawn);
}

function DeckLink({ deckId }: { deckId: string }) {
  const found = useLoad(() => deckToolApi.getDeckLink({ deckId }, IN_TIME));
  const [made, setMade] = useState<Loaded<{ code: string }>>();
  const [busy, run] = useTask();
  const share = async (left: AbortSignal) => {
    const request = { deckId, requestId: requestId() };
    await resending((options) => deckToolApi.shareDeck(request, options), left).then(
      ({ code }) => setMade({ value: { code } }),
      (error: unknown) => setMade({ error }),
    );
  };
  const code = (made?.value ?? found.value)?.code;
  if (code === undefined) return found.error === undefined ? <Pending /> : <Refusal error={found.error} />;
  return (
    <>
      <p>{t().decks.aboutSharing}</p>
      {drafts.value[deckId] && <p class="muted">{t().decks.linkShowsWhatIsSaved}</p>}
      {code && <CopyField label={t().decks.link} value={`${location.origin}/${href("shared-deck", code)}`} />}
      <Refusal error={made?.error} />
      <Button
        class={code ? "" : "primary"}
        disabled={busy}
        onClick={() => (code ? withdrawLink(deckId).catch(complain) : run(share))}
      >
        {code ? t().decks.withdrawTheLink : t().decks.makeALink}
      </Button>
    </>
  );
}

export function showLink(deckId: string): void {
  void ask(t().decks.shareTheDeck, () => <DeckLink deckId={deckId} />);
}
