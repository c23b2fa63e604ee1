import type { View } from "@pb/game";
import type { LayoutCard } from "@pb/layout";
import { useRef } from "preact/hooks";
import { CardBack } from "../../art/back";
import { PlainFace } from "../../art/plain";
import { phrases, t } from "../../language";
import { NeverMind, Piece, Plate, Prompt } from "../../table/parts";
import { Button, classes } from "../../ui/controls";
import { useScoped } from "../../ui/hooks";
import { reasonFor, sayWhy, useExplanations } from "../explain";
import type { TableProps } from "../game";
import { Counters, visibleCards, Zone } from "./zone";

const cardName = ({ face, suit }: LayoutCard) => (face ? face + suit : t().common.faceDown);

/** Names each card by its face, so that it flies when it changes zone. Like cards are numbered in order. */
function placesOf(cards: LayoutCard[]): Map<LayoutCard, string> {
  const copies = new Map<string, number>();
  return new Map(
    cards.map((card) => {
      const name = `card-${card.face}-${card.suit}-${card.colour}`;
      copies.set(name, (copies.get(name) ?? 0) + 1);
      return [card, `${name}-${copies.get(name)}`];
    }),
  );
}

/** The other seats, going round from the viewer's left: those at the left, at the top and at the right. */
function sidesOf(count: number, near: number): number[][] {
  const others = Array.from({ length: count - 1 }, (_, at) => (near + 1 + at) % count);
  const beside = count >= 7 ? 2 : count >= 3 ? 1 : 0;
  const right = others.length - beside;
  return [others.slice(0, beside), others.slice(beside, right), others.slice(right)];
}

/** The seat that had to act in the position shown before this one, or -1. */
function useLastActor({ version, seats }: View): number {
  const seen = useRef({ version, acting: -1, last: -1 });
  const last = seen.current.version === version ? seen.current.last : seen.current.acting;
  seen.current = { version, acting: seats.findIndex(({ toAct }) => toAct), last };
  return last;
}

/** Draws any game from its layout, or without one, from its text. */
export function GenericTable({ game, view, names, near, legal, hint, send }: TableProps) {
  const [pickedPlace, pick] = useScoped<string | undefined>(view.decision?.id, undefined);
  const lastActor = useLastActor(view);
  useExplanations(view);
  const { layout, words } = view;
  const { zones = [], counters = [] } = layout ?? {};
  const cards = zones.flatMap(visibleCards);
  const places = placesOf(cards);
  const actionsOf = (card: LayoutCard) => card.actions.filter((index) => index < legal.length);
  const picked = cards.find((card) => places.get(card) === pickedPlace && actionsOf(card).length > 0);
  const advised = legal.findIndex((action) => action.value === hint?.value);
  const act = (index = -1) => legal[index] && send(legal[index]);

  const draw = (card: LayoutCard, from: string) => {
    const [actions, place] = [actionsOf(card), places.get(card)];
    const choose = () => (actions.length === 1 ? act(actions[0]) : pick(card === picked ? undefined : place));
    const zone = zones.findIndex((some) => some.cards.includes(card));
    const why = reasonFor(view, `${zone}:${zones[zone]?.cards.indexOf(card)}`);
    const explain = why && place ? () => sayWhy(place, why) : undefined;
    // The label of its one action says what a press does.
    const label = phrases(cardName(card), card.caption, actions.length === 1 && words?.labels[actions[0] ?? 0]);
    return (
      <div class="layout-card" key={place}>
        <Piece
          class={classes("", { highlighted: card.highlighted })}
          offered={actions.length > 0 && !picked}
          selected={card === picked}
          hinted={actions.includes(advised)}
          onClick={actions.length > 0 ? choose : explain}
          {...{ label, place, from }}
        >
          {card.face ? <PlainFace {...card} /> : <CardBack />}
        </Piece>
        {card.caption && <bdi class="caption">{card.caption}</bdi>}
      </div>
    );
  };
  const zonesOf = (seat: number | undefined) =>
    zones.map(
      (zone) =>
        zone.seat === seat && (
          <Zone
            zone={zone}
            label={phrases(seat !== undefined && names.who(seat), zone.label)}
            draw={(card) => draw(card, seat === undefined ? `seat-${lastActor}` : "middle")}
          />
        ),
    );
  const countersOf = (seat: number | undefined) => (
    <Counters counters={counters.filter((some) => some.seat === seat)} />
  );
  const chair = (seat: number) => (
    <div class={classes("layout-seat", { near: seat === near, own: seat === view.seat })} key={seat}>
      <div class="sitter">
        <Plate view={view} names={names} seat={seat} />
        {countersOf(seat)}
      </div>
      <div class="layout-zones">{zonesOf(seat)}</div>
    </div>
  );

  const onCards = new Set(cards.flatMap(actionsOf));
  const byLabel = picked ? actionsOf(picked) : [...legal.keys()].filter((index) => !onCards.has(index));
  const question = picked ? t().table.askAction(cardName(picked)) : (words?.question ?? "");
  const options = game.options.flatMap(({ name, label }) =>
    Object.hasOwn(view.options, name) ? `${label} ${view.options[name]}` : [],
  );
  const [left = [], top = [], right = []] = sidesOf(view.seats.length, near);
  return (
    <>
      <div class={classes("felt", { crowded: view.seats.length > 4, choosing: onCards.size > 0 })}>
        <div class="layout-others">
          <div class="at-left">{left.map(chair)}</div>
          <div class="at-top">{top.map(chair)}</div>
          <div class="at-right">{right.map(chair)}</div>
        </div>
        <div class="layout-middle" data-place="middle">
          <p class="options-in-force">{options.join(" · ")}</p>
          {countersOf(undefined)}
          {layout ? <div class="layout-zones">{zonesOf(undefined)}</div> : <pre tabIndex={0}>{words?.text}</pre>}
        </div>
        {chair(near)}
      </div>
      {legal.length > 0 && (
        // Two decisions in a row may ask the same, and each takes the keyboard to its answers.
        <Prompt key={view.decision?.id} question={question}>
          {byLabel.length > 0 && (
            <div class="row labelled-actions">
              {byLabel.map((index) => (
                <Button class={classes("offered", { hinted: index === advised })} onClick={() => act(index)}>
                  {!layout && <small>{index + 1}.</small>} {words?.labels[index]}
                </Button>
              ))}
              {picked && <NeverMind onClick={() => pick(undefined)} />}
            </div>
          )}
        </Prompt>
      )}
    </>
  );
}
