import { NumberFace } from "../../art/number";
import type { Look } from "../game";
import { AlgolikeTable } from "./table";

export const algolike: Look = {
  style: "algolike",
  Cover: () => (
    <div class="cover">
      <NumberFace number={3} faceUp />
      <NumberFace number={undefined} faceUp={false} />
      <NumberFace number={8} faceUp />
    </div>
  ),
  Table: AlgolikeTable,

  beats({ events, view }, before) {
    const attack = events.findIndex(
      ({ detail }) => detail.case === "algolike" && detail.value.event.case === "attacked",
    );
    const event = events[attack];
    if (!event || !before) return [{ view, events, ms: 500 }];
    // The question is asked over the old position, and answered over the new.
    return [
      { view: before, events: [], cue: event, ms: before.seats[view.seat ?? -1]?.toAct ? 500 : 1500 },
      { view, events: events.slice(0, attack + 1), ms: 1400 },
      { view, events: events.slice(attack + 1), ms: 0 },
    ];
  },
};
