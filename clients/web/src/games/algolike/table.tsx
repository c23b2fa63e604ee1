import type { AlgolikeCard, AlgolikeView } from "@pb/algolike";
import { NumberFace } from "../../art/number";
import { cardCount, phrases, t } from "../../language";
import { Call, NeverMind, Piece, Plate, Prompt } from "../../table/parts";
import { Button, classes } from "../../ui/controls";
import { useScoped } from "../../ui/hooks";
import { reasonFor, sayWhy, useExplanations } from "../explain";
import type { TableProps } from "../game";

/** Names each card of a hand by the turn that drew it, so that it keeps its name as others are put before it. */
function placesOf({ history }: AlgolikeView, seat: number): string[] {
  const places = [`dealt-${seat}-0`, `dealt-${seat}-1`];
  history.forEach(
    (attack, turn) => attack.seat === seat && attack.drawn && places.splice(attack.attacker, 0, `drawn-${turn}`),
  );
  return places;
}

/** The log names a card by its letter. */
const letterOf = (at: number) => String.fromCharCode("A".charCodeAt(0) + at);

function cardLabel({ number, faceUp, missed }: AlgolikeCard, at: number): string {
  return phrases(
    t().algolike.cardByPosition(at + 1),
    letterOf(at),
    faceUp ? t().algolike.faceUp : t().common.faceDown,
    number?.toString(),
    !faceUp && missed.length > 0 && t().algolike.ruledOut(missed),
  );
}

export function AlgolikeTable({ view, cue, names, near, legal, hint, send }: TableProps) {
  const [choice, choose] = useScoped<{ attacker?: number; target?: number }>(view.decision?.id, {});
  useExplanations(view);
  if (view.table.case !== "algolike") return null;
  const table = view.table.value;
  const actions = legal.flatMap((action) => (action.case === "algolike" ? [action.value] : []));
  const advice = hint?.case === "algolike" ? hint.value : undefined;
  const withAttacker = actions.filter(({ attacker }) => attacker === choice.attacker);
  const guesses = withAttacker.filter(({ target }) => target === choice.target);

  const attack = cue?.case === "algolike" && cue.value.event.case === "attacked" ? cue.value.event.value : undefined;
  const isAnswered = attack !== undefined && table.history.at(-1)?.seat === attack.seat;

  const hand = (seat: number) => {
    const role = seat === near ? "attacker" : "target";
    const places = placesOf(table, seat);
    return (
      <div
        class={classes("number-hand", { far: seat !== near })}
        role="group"
        aria-label={t().common.whoseHand(names.whose(seat))}
      >
        {table.hands[seat]?.cards.map((card, at) => {
          const offered = (seat === near ? actions : withAttacker).some((action) => action[role] === at);
          const aimedAt = attack && attack.seat !== seat && attack.target === at;
          const staked = attack?.seat === seat && !attack.drawn && attack.attacker === at;
          const why = reasonFor(view, `${seat}:${at}`) ?? (actions.length > 0 && t().algolike.stakeFirst);
          const explain = why ? () => sayWhy(places[at] ?? "", why) : undefined;
          return (
            <div class="slot" key={places[at]}>
              <Piece
                class={classes("number", { up: card.faceUp, aimed: aimedAt, staked })}
                label={cardLabel(card, at)}
                place={places[at]}
                from="deck"
                offered={offered}
                selected={actions.length > 0 && choice[role] === at}
                hinted={advice?.[role] === at}
                onClick={offered ? () => choose({ ...choice, [role]: at }) : explain}
              >
                <NumberFace number={card.number} faceUp={card.faceUp} />
                <small class="letter" data-tip={t().algolike.aboutLetter}>
                  {letterOf(at)}
                </small>
              </Piece>
              <span class="missed" aria-hidden="true" data-tip={t().algolike.aboutWrongGuesses}>
                {!card.faceUp && card.missed.map((guess) => <s>{guess}</s>)}
              </span>
            </div>
          );
        })}
      </div>
    );
  };

  const shownNumbers = [table.drawn, ...table.hands.flatMap(({ cards }) => cards.map((card) => card.number))];
  const missed = table.hands[1 - near]?.cards[choice.target ?? -1]?.missed ?? [];
  const order = t().algolike.aboutOrder;
  const question =
    withAttacker.length === 0
      ? t().algolike.askStake
      : guesses.length === 0
        ? t().algolike.askTarget
        : t().algolike.nameItsNumber;

  return (
    <>
      <div class="felt">
        <Plate view={view} names={names} seat={1 - near} />
        <p class="order" data-tip={order}>
          {t().algolike.highLow}
        </p>
        {hand(1 - near)}
        <div class="draw-row">
          <figure data-tip={t().algolike.aboutDeck}>
            <div class={classes("piece number pile", { empty: table.deckCount === 0 })} data-place="deck">
              <NumberFace number={undefined} faceUp={false} />
            </div>
            <figcaption>{t().algolike.deck + cardCount(table.deckCount)}</figcaption>
          </figure>
          {table.cardDrawn && (
            <figure key={table.history.length} data-tip={t().algolike.aboutDrawnCard}>
              <Piece
                class="number"
                place={`drawn-${table.history.length}`}
                from="deck"
                label={String(table.drawn ?? t().common.faceDown)}
              >
                <NumberFace number={table.drawn} faceUp={false} />
              </Piece>
              <figcaption>{t().algolike.drawnCard}</figcaption>
            </figure>
          )}
        </div>
        {hand(near)}
        <p class="order" data-tip={order}>
          {t().algolike.lowHigh}
        </p>
        <Plate view={view} names={names} seat={near} />
        {attack && !isAnswered && <Call>{t().algolike.guessCall(attack.guess)}</Call>}
        {attack && isAnswered && (
          <Call key="answer" tone={attack.hit ? "yes" : "no"}>
            {attack.hit ? t().algolike.yes : t().algolike.no}
          </Call>
        )}
      </div>
      {actions.length > 0 && (
        <Prompt question={question}>
          {guesses.length > 0 && (
            <div class="number-pad">
              {guesses.map((action) => (
                <Button
                  class={classes("offered", {
                    unlikely: shownNumbers.includes(action.guess) || missed.includes(action.guess),
                    hinted: advice?.target === action.target && advice.guess === action.guess,
                  })}
                  onClick={() => send({ case: "algolike", value: action })}
                >
                  {action.guess}
                </Button>
              ))}
            </div>
          )}
          {(choice.attacker ?? choice.target) !== undefined && <NeverMind onClick={() => choose({})} />}
        </Prompt>
      )}
    </>
  );
}
