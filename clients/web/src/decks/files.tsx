import { DeckFormat, type ParseDeckResponse } from "@pb/deck_service";
import { useState } from "preact/hooks";
import { deckApi } from "../api/client";
import { explain } from "../api/errors";
import { cardCount, t } from "../language";
import { Button, Segments } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useLoad } from "../ui/hooks";
import { type List, sizeOf } from "./draft";
import { Problems } from "./problems";

type Imported = { name: string; list: ParseDeckResponse["list"] };

function Import({ done }: { done: (deck: Imported) => void }) {
  const [source, setSource] = useState<File | string>("");
  // A file goes as its bytes: the server knows the encodings that deck files are saved in.
  const { value, error } = useLoad(async () => {
    if (!source) return undefined;
    const file = new Uint8Array(await new Blob([source]).arrayBuffer());
    return { source, parsed: await deckApi.parseDeck({ file }) };
  }, [source]);
  const name = typeof source === "string" ? t().decks.importedDeck : source.name.replace(/\.\w+$/, "");
  const list = value?.source === source ? value.parsed.list : undefined;
  return (
    <>
      <label class="field">
        <span>{t().decks.pasteAList}</span>
        <textarea
          rows={7}
          value={typeof source === "string" ? source : ""}
          onInput={(event) => setSource(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        <span>{t().decks.orChooseAFile}</span>
        <input type="file" onChange={(event) => setSource(event.currentTarget.files?.[0] ?? "")} />
      </label>
      <div role="status">
        {error !== undefined && <p class="problem">{explain(error)}</p>}
        {value && <Problems problems={value.parsed.problems} />}
      </div>
      <Button class="primary" disabled={!list} onClick={() => done({ name, list })}>
        {t().decks.openInTheBuilder} {list && `(${cardCount(sizeOf(list))})`}
      </Button>
    </>
  );
}

export function askImport(): Promise<Imported | undefined> {
  return ask<Imported>(t().decks.importADeck, (close) => <Import done={close} />);
}

function Export({ name, list }: { name: string; list: List }) {
  const [format, setFormat] = useState(DeckFormat.TEXT);
  const { value, error } = useLoad(
    () => deckApi.exportDeck({ deck: { deck: { case: "list", value: list } }, format }),
    [format],
  );
  const text = new TextDecoder().decode(value?.file);
  const download = () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text]));
    link.download = `${name || "deck"}.${format === DeckFormat.TEXT ? "txt" : "json"}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <>
      <Segments
        legend={t().common.format}
        value={format}
        onChange={setFormat}
        options={[
          [DeckFormat.TEXT, t().decks.text],
          [DeckFormat.JSON, "JSON"],
        ]}
      />
      {error !== undefined && <p class="problem">{explain(error)}</p>}
      <textarea rows={10} readOnly aria-label={t().decks.theDeckFile} value={text} />
      <Button class="primary" disabled={!value} onClick={download}>
        {t().decks.download}
      </Button>
    </>
  );
}

export function showExport(name: string, { cards, firstEnergy }: List): void {
  void ask(t().decks.exportTheDeck, () => <Export name={name} list={{ cards, firstEnergy }} />);
}
