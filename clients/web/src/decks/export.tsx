import { DeckFormat } from "@pb/deck_service";
import { useState } from "preact/hooks";
import { deckApi } from "../api/client";
import { language, t } from "../language";
import { Button, Refusal, Segments } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useCurrent } from "../ui/hooks";
import { choiceOf, type List } from "./draft";

const FORMATS = { txt: DeckFormat.TEXT, csv: DeckFormat.CSV, json: DeckFormat.JSON };

/** The bytes are saved as they came: decoding would drop the mark by which Excel knows a CSV's encoding. */
function download(name: string, file: Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.slice()]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function Export({ name, list }: { name: string; list: List }) {
  const [ending, setEnding] = useState<keyof typeof FORMATS>("txt");
  const { value, error } = useCurrent(
    () => deckApi.exportDeck({ deck: choiceOf(list), format: FORMATS[ending], language: language.value }),
    [ending, language.value],
  );
  return (
    <>
      <Segments<keyof typeof FORMATS>
        legend={t().common.format}
        value={ending}
        onChange={setEnding}
        options={[
          ["txt", t().decks.text],
          ["csv", "CSV"],
          ["json", "JSON"],
        ]}
      />
      <Refusal error={error} />
      <textarea rows={10} readOnly aria-label={t().decks.theDeckFile} value={new TextDecoder().decode(value?.file)} />
      <Button
        class="primary"
        disabled={!value}
        onClick={() => value && download(`${name.trim() || "deck"}.${ending}`, value.file)}
      >
        {t().decks.download}
      </Button>
    </>
  );
}

export function showExport(name: string, list: List): void {
  void ask(t().decks.exportTheDeck, () => <Export name={name} list={list} />);
}
