import { signal } from "@preact/signals";
import type { DeckList } from "@pb/deck";
import { deckApi } from "../api/client";
import { explain } from "../api/errors";
import { cardCount, t } from "../language";
import { Button } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useCurrent } from "../ui/hooks";
import { sizeOf } from "./draft";
import { Problems, Verdict } from "./problems";

interface Imported {
  name: string;
  list: DeckList | undefined;
}

/** These outlive the dialog, so that closing it loses nothing. A chosen file comes before the text. */
const pasted = signal("");
const chosen = signal<File | undefined>(undefined);

export function forgetImport(): void {
  pasted.value = "";
  chosen.value = undefined;
}

/** More than the server takes, so a file that is cut here is refused, and a film is not sent whole. */
const MOST_BYTES_SENT = 2 ** 20;

/** A file goes as its bytes: the server knows the formats and encodings that decks are saved in. */
async function parse(source: File | string) {
  const bytes = await new Blob([source])
    .slice(0, MOST_BYTES_SENT)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(t().decks.chooseTheFileAgain)));
  return deckApi.parseDeck({ file: new Uint8Array(bytes) });
}

function Import({ done }: { done: (deck: Imported) => void }) {
  const source = chosen.value ?? pasted.value;
  const { value: parsed, error } = useCurrent(async () => (source ? parse(source) : undefined), [source]);
  const name = chosen.value?.name.replace(/\.\w+$/, "").trim() || t().decks.importedDeck;
  const choose = (input: HTMLInputElement) => {
    chosen.value = input.files?.[0];
    // Otherwise choosing the same file again, once it is mended, would be no change.
    input.value = "";
  };
  return (
    <>
      <label class="field">
        <span>{t().decks.pasteAList}</span>
        <textarea
          rows={6}
          value={pasted.value}
          onInput={(event) => {
            pasted.value = event.currentTarget.value;
            chosen.value = undefined;
          }}
        />
      </label>
      <div class="file-choice">
        <label class="button">
          {t().decks.orChooseAFile}
          <input class="unseen" type="file" onChange={(event) => choose(event.currentTarget)} />
        </label>
        <bdi>{chosen.value?.name}</bdi>
      </div>
      <div class="findings" role="status" aria-label={t().decks.whatWasRead} tabIndex={0}>
        {!source && <p class="muted">{t().decks.aboutImporting}</p>}
        {error !== undefined && <p class="problem">{explain(error)}</p>}
        {parsed && (
          <>
            <p>
              <b>{cardCount(sizeOf(parsed.list ?? { cards: [] }))}</b> <Verdict problems={parsed.problems} />{" "}
              {parsed.notes.length > 0 && <span class="badge">{t().decks.noteCount(parsed.notes.length)}</span>}
            </p>
            <ul class="notes">
              {parsed.notes.map((note) => (
                <li>{t().cards.note(note)}</li>
              ))}
            </ul>
            <Problems problems={parsed.problems} />
          </>
        )}
      </div>
      <Button class="primary" disabled={!parsed} onClick={() => done({ name, list: parsed?.list })}>
        {t().decks.openInTheBuilder}
      </Button>
    </>
  );
}

export function askImport(): Promise<Imported | undefined> {
  return ask<Imported>(t().decks.importADeck, (close) => <Import done={close} />);
}
