import { CardType, Element } from "@pb/deck";
import { DuelTurnPhase } from "@pb/duel";
import { Emblem } from "../../art/emblem";
import { elementClass } from "../../decks/card";
import type { Look } from "../game";
import { beats } from "./beats";
import { Preview } from "./preview";
import { DuelTable } from "./table";

export const duel: Look = {
  style: "duel",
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
  isHeading(detail) {
    const event = detail.case === "duel" ? detail.value.event : undefined;
    return event?.case === "phaseBegan" && event.value.phase === DuelTurnPhase.START;
  },
};
