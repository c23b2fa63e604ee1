import { create } from "@bufbuild/protobuf";
import { DuelActionSchema, type DuelCard, type DuelEvent, DuelVerb, type DuelView } from "@pb/duel";
import { useLayoutEffect } from "preact/hooks";
import { CardFace, cardLabel, elementName, inspect } from "../../decks/card";
import { loadCatalogue } from "../../decks/catalogue";
import { termsOf } from "../../decks/terms";
import { t } from "../../language";
import { Piece } from "../../table/parts";
import { classes } from "../../ui/controls";
import { useLoad, useScoped } from "../../ui/hooks";
import { isSayingWhy, reasonFor, sayWhy, useExplanations } from "../explain";
import type { TableProps } from "../game";
import { DuelCall } from "./calls";
import { type Choice, type Move, moveOf, Offers, subjectOf, subjectOfCard } from "./offers";
import { previewed } from "./preview";
import { DuelPrompt } from "./prompt";
import { type DrawCard, Side } from "./side";

function fight(table: DuelView, event: DuelEvent["event"] | undefined): { attacker?: number; target?: number } {
  if (event?.case !== "attacked" && event?.case !== "battled") {
    return event?.case === "guarded"
      ? { attacker: table.attack?.attacker, target: event.value.handle }
      : (table.attack ?? {});
  }
  return { attacker: event.value.attacker?.handle, target: event.value.target?.handle };
}

/** Answers a question that the server calls a formality, and says whether it is doing so. If that fails, it is asked. */
function usePassing({ view, legal, send }: Pick<TableProps, "view" | "legal" | "send">): boolean {
  const [hasTried, setTried] = useScoped(view.decision?.id, false);
  const answer = view.words?.formality && !hasTried ? legal[0] : undefined;
  useLayoutEffect(() => {
    if (!answer) return;
    setTried(true);
    send(answer);
  }, [answer]);
  return answer !== undefined;
}

export function DuelTable({ view, cue, names, near, legal, hint, send }: TableProps) {
  useLoad(loadCatalogue);
  useExplanations(view);
  const isPassing = usePassing({ view, legal, send });
  const [picked, choose] = useScoped<Choice>(view.decision?.id, {});
  if (view.table.case !== "duel") return null;
  const table = view.table.value;
  const moves = legal.flatMap((action) => moveOf(action) ?? []);
  const choice = moves.length > 0 ? picked : {};
  const offers = new Offers(moves, choice, table.sides[near]?.sZone ?? []);
  const payment = offers.payment();
  const advice = moveOf(hint);
  const duelCue = cue?.case === "duel" ? cue.value : undefined;
  const { attacker, target } = fight(table, duelCue?.event);

  const placeOf = (move: Move | undefined) => legal.findIndex((action) => moveOf(action) === move);
  const labelOf = (move: Move) => view.words?.labels[placeOf(move)] ?? "";
  const forecastOf = (move: Move | undefined) => {
    const at = placeOf(move);
    return view.words?.forecasts.find(({ actions }) => actions.includes(at));
  };

  /** For a card that a touch does not pick up: the server's reason, or else the card to pick up before it. */
  const whyNot = (card: DuelCard) => {
    const key = card.handle ? `table:${card.handle}` : `hand:${card.cardId}`;
    const paying = payment && choice.card && reasonFor(view, key, `pay:${elementName(choice.card.element)}`);
    const reason = paying || reasonFor(view, key);
    if (reason) return reason;
    if (moves.some((move) => move.case === "attack" && move.value.target === card.handle)) {
      return t().duel.chooseAttackerFirst;
    }
    if (!payment && moves.some((move) => move.case === "play") && table.sides[near]?.sZone.includes(card)) {
      return t().duel.chooseCardToPayFor;
    }
  };
  const explain = (card: DuelCard, place: string) => {
    const reason = whyNot(card);
    if (!reason || !card.cardId || isSayingWhy(place)) inspect(card);
    else sayWhy(place, reason, t().duel.pressAgainToRead);
  };

  const draw: DrawCard = (card, place, from) => {
    const { handle, spun, faceDown, destroyed } = card;
    const { sick } = termsOf(card);
    const isTarget = offers.attackOn(handle) !== undefined;
    const pays = payment?.sources.includes(card);
    // A search names cards of the deck by id, which their copies in the hand share.
    const isBystander = table.prompt?.verb === DuelVerb.SEARCH && table.sides[near]?.hand.includes(card);
    const hasMoves = !isBystander && offers.movesOf(card).length > 0;
    const advisedPlay = advice?.case === "play" && advice.value.cardId === card.cardId && advice.value;
    const onClick = () => {
      if (isTarget) choose({ ...choice, target: handle });
      else if (pays) choose(offers.toggled(handle));
      else if (hasMoves)
        choose(
          choice.place === place
            ? {}
            : { card, place, ...(advisedPlay && { onto: advisedPlay.onto, pay: advisedPlay.pay }) },
        );
      else explain(card, place);
    };
    return (
      <Piece
        key={place}
        class={classes("duel-card", {
          ...{ spun, destroyed, "face-down": faceDown && card.cardId, target: isTarget },
          attacking: handle === attacker,
          aimed: handle === target,
        })}
        label={cardLabel(card)}
        offered={isTarget || (hasMoves && !choice.card)}
        selected={
          choice.place === place || choice.target === handle || payment?.play.pay.includes(handle) || card.chosen
        }
        hinted={
          (!isBystander && subjectOf(advice) === subjectOfCard(card)) ||
          (advice?.case === "attack" && advice.value.target === handle)
        }
        onClick={card.cardId || hasMoves || isTarget ? onClick : undefined}
        onPreview={() => card.cardId && (previewed.value = { card, view })}
        {...{ place, from }}
      >
        <CardFace card={card} />
        {sick && (
          <span class="state" data-tip={sick}>
            {t().common.sick}
          </span>
        )}
      </Piece>
    );
  };

  const side = (seat: number) =>
    table.sides[seat] && <Side {...{ view, names, seat, draw }} side={table.sides[seat]} far={seat !== near} />;
  const { turn, turnSeat } = table;
  return (
    <>
      <div class="felt">
        {side(1 - near)}
        <div class="midline">
          <span>{turnSeat === undefined ? t().duel.setUp : t().duel.turnHeading(turn, names.who(turnSeat))}</span>
          {duelCue && <DuelCall cue={duelCue} names={names} />}
        </div>
        {side(near)}
      </div>
      {moves.length > 0 && !isPassing && (
        <DuelPrompt
          {...{ table, near, offers, advice, choose, draw, forecastOf, labelOf }}
          send={(action: Move) => send({ case: "duel", value: create(DuelActionSchema, { action }) })}
        />
      )}
    </>
  );
}
