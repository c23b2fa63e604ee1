import { CardBack } from "../../art/back";
import { PlainFace } from "../../art/plain";
import type { Look } from "../game";
import { GenericTable } from "./table";

/** The look of a game that the client knows only from what the server says of it. */
export const generic: Look = {
  style: "generic",
  Cover: ({ title }) => (
    <div class="cover">
      <CardBack />
      <PlainFace face={[...title][0]?.toUpperCase() ?? ""} suit="" />
      <CardBack />
    </div>
  ),
  Table: GenericTable,
  offersEveryBot: true,

  beats({ events, view }) {
    const sentences = events.filter(({ sentence }) => sentence).length;
    return [{ events, view, ms: sentences > 1 ? 1400 : 750 }];
  },

  score(view, seat) {
    const counters = view.layout?.counters.filter((counter) => counter.seat === seat) ?? [];
    return counters.map(({ label, value }) => `${label} ${value}`).join(" · ");
  },
};
