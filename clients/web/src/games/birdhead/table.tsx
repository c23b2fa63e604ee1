import { CardBack } from "../../art/back";
import { BirdFace } from "../../art/bird";
import { cardCount, t } from "../../language";
import { NeverMind, Piece, Plate, Prompt } from "../../table/parts";
import { Button, classes } from "../../ui/controls";
import { useScoped } from "../../ui/hooks";
import { reasonFor, sayWhy, useExplanations } from "../explain";
import type { TableProps } from "../game";

/** By the number of seats: where each sits, going round from the viewer. */
const COMPASS = [[], [], ["south", "north"], ["south", "west", "east"], ["south", "west", "north", "east"]];

const copies = (cards: number[], rank: number) => cards.filter((card) => card === rank).length;

function contains(play: number[], cards: number[]): boolean {
  return cards.every((rank) => copies(cards, rank) <= copies(play, rank));
}

export function BirdheadTable({ view, cue, names, near, legal, hint, send }: TableProps) {
  // Positions in the hand.
  const [picked, pick] = useScoped<number[]>(view.decision?.id, []);
  useExplanations(view);
  if (view.table.case !== "birdhead") return null;
  const table = view.table.value;
  const { hand, sides, toMatch } = table;
  const plays = legal.flatMap((action) => (action.case === "birdhead" ? [action.value] : []));
  const cards = hand.filter((_, at) => picked.includes(at));
  const play = plays.find((offer) => offer.cards.length === cards.length && contains(offer.cards, cards));
  const advice = hint?.case === "birdhead" ? hint.value.cards : [];

  // A finished trick stays on the table until the next is led.
  const trickIndex = table.tricks.findLastIndex((some) => some.plays.length > 0);
  const trick = table.tricks[trickIndex];
  const isTaken = trick?.plays.length === sides.length;
  const scored = cue?.case === "birdhead" && cue.value.event.case === "roundScored" ? cue.value.event.value : undefined;
  const lastCards = scored?.lastCards ?? (view.result && hand.length === 0 && isTaken ? table.lastCards : []);
  const showsLast = lastCards.length > 0;

  const spot = (seat: number) => {
    const played = trick?.plays.find((some) => some.seat === seat);
    const shown = showsLast ? lastCards.slice(seat, seat + 1) : (played?.cards ?? []);
    const loses = scored?.losers.includes(seat);
    const leads = !showsLast && played && trick?.winner === seat;
    const [best, discard] = [isTaken ? t().birdhead.takesIt : t().birdhead.highest, t().birdhead.discard];
    const note = loses ? `−${shown[0]}` : leads ? best : !showsLast && played?.discard && discard;
    const tip = loses ? t().birdhead.aboutMinusPoints : leads ? t().birdhead.aboutHighest : t().birdhead.aboutDiscard;
    return (
      <div
        class={classes("spot", { leads, loses, discard: note === discard })}
        role="group"
        aria-label={t().birdhead.whosePlay(names.whose(seat))}
      >
        {shown.map((rank, at) => {
          const place = `${table.round}-${showsLast ? "last" : trickIndex}-${seat}-${at}`;
          return (
            <Piece
              key={place}
              class="bird"
              label={String(rank)}
              place={place}
              from={seat === view.seat ? "hand" : `seat-${seat}`}
            >
              <BirdFace rank={rank} />
            </Piece>
          );
        })}
        {note && (
          <span class="note" data-tip={tip}>
            {note}
          </span>
        )}
      </div>
    );
  };

  const handCard = (rank: number, at: number) => {
    const selected = plays.length > 0 && picked.includes(at);
    const offered = !selected && plays.some((offer) => contains(offer.cards, [...cards, rank]));
    const copy = at - hand.indexOf(rank);
    const place = `hand-${table.round}-${rank}-${copy}`;
    const toggle = () => pick(selected ? picked.filter((other) => other !== at) : [...picked, at]);
    const why = reasonFor(view, String(rank), plays.length > 0 ? cards.join(" ") : "");
    const explain = why ? () => sayWhy(place, why) : undefined;
    return (
      <Piece
        key={place}
        class={classes("bird", { dimmed: plays.length > 0 && !offered && !selected })}
        label={String(rank)}
        from="middle"
        hinted={copy < copies(advice, rank)}
        onClick={offered || selected ? toggle : explain}
        {...{ place, offered, selected }}
      >
        <BirdFace rank={rank} />
      </Piece>
    );
  };

  const question =
    toMatch.length === 0
      ? t().birdhead.askLead
      : t().birdhead.askMatch(toMatch.join(" "), toMatch.length, cardCount(toMatch.length));

  return (
    <>
      <div class="felt">
        <div class="round-table">
          {sides.map(({ handCount, minusPoints }, seat) => (
            <div class={`chair ${COMPASS[sides.length]?.[(seat - near + sides.length) % sides.length]}`}>
              <div class="sitter">
                <Plate view={view} names={names} seat={seat}>
                  {minusPoints > 0 && (
                    <span class="badge minus" data-tip={t().birdhead.aboutMinusPoints}>
                      −{minusPoints}
                    </span>
                  )}
                </Plate>
                {seat !== view.seat && (
                  <div
                    class="backs"
                    role="img"
                    aria-label={cardCount(handCount)}
                    data-tip={t().birdhead.cardsInThisHand(handCount)}
                  >
                    {Array.from({ length: showsLast ? 0 : handCount }, CardBack)}
                  </div>
                )}
              </div>
              {spot(seat)}
            </div>
          ))}
          <p class="middle" data-place="middle" data-tip={t().birdhead.aboutRound}>
            {showsLast ? t().birdhead.lastCards : t().birdhead.round(table.round)}
          </p>
        </div>
        {view.seat !== undefined && !view.result && (
          <div class="bird-hand" data-place="hand" role="group" aria-label={t().common.whoseHand(names.whose(near))}>
            {!showsLast && hand.map(handCard)}
          </div>
        )}
      </div>
      {plays.length > 0 && (
        <Prompt question={question}>
          <div class="row">
            <Button class="primary" disabled={!play} onClick={() => play && send({ case: "birdhead", value: play })}>
              {play ? t().birdhead.playCards(cards.join(" ")) : t().birdhead.playButton}
            </Button>
            {picked.length > 0 && <NeverMind onClick={() => pick([])} />}
          </div>
        </Prompt>
      )}
    </>
  );
}
