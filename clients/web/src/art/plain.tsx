import { LayoutColour } from "@pb/layout";

/** About how many Latin letters the text is wide. */
const widthOf = (text: string) => [...text].reduce((width, letter) => width + (letter > "\u2e7f" ? 2 : 1), 0);

/** A card of a layout. A rank stands in the corner as on a playing card, and a longer name in the middle. */
export function PlainFace({ face, suit, colour = 0 }: { face: string; suit: string; colour?: LayoutColour }) {
  const isRank = widthOf(face) <= 2 && widthOf(suit) <= 2;
  // The longest word sets the size of the letters. Japanese may break anywhere.
  const letters = Math.max(4, ...`${face} ${suit}`.split(/[\s\u2e80-\uffef]/).map(widthOf));
  return (
    <span
      class={`plain-face ink-${LayoutColour[colour]?.toLowerCase()}`}
      style={{ "--letters": letters }}
      aria-hidden="true"
    >
      {isRank ? (
        <>
          {suit && <b class="rank">{face}</b>}
          <b class={suit ? "suit" : "lone"}>{suit || face}</b>
        </>
      ) : (
        <>
          <b class="word">{face}</b>
          {suit && <span class="word">{suit}</span>}
        </>
      )}
    </span>
  );
}
