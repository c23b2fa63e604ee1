import { CardType, Element } from "@pb/deck";
import { GameKind } from "@pb/game";
import english from "../../../../../docs/rules/duel.md";
import japanese from "../../../../../docs/rules/duel.ja.md";
import { Emblem } from "../../art/emblem";
import { elementClass } from "../../decks/card";
import { t } from "../../language";
import type { Game } from "../game";
import { beats } from "./beats";
import { DuelTable, Preview } from "./table";
import { describe } from "./words";

export const duel: Game = {
  kind: GameKind.DUEL,
  slug: "duel",
  title: () => t("Energy Duel", "エナジーデュエル"),
  blurb: () =>
    t(
      "Bring a deck, summon fighters, and strike at your opponent’s energy. Six hits win.",
      "デッキを組み、ファイターを召喚して、相手のエナジーを狙え。6ダメージで勝利。",
    ),
  rules: () => t(english, japanese),
  Cover: () => (
    <div class="cover">
      {[Element.NATURE, Element.FIRE, Element.AQUA].map((element) => (
        <span class={`face ${elementClass(element)}`}>
          <Emblem id={`cover ${element}`} type={CardType.FIGHTER} element={element} />
        </span>
      ))}
    </div>
  ),
  Table: DuelTable,
  Aside: Preview,
  beats,
  describe: (detail, names) => (detail.case === "duel" ? describe(detail.value, names) : undefined),
};
