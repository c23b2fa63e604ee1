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
    t(`Card ${at + 1} from the lowest`, `小さい方から${at + 1}枚目`),
    letterOf(at),
    faceUp ? t("face up", "表向き") : t("face down", "裏向き"),
    number?.toString(),
    !faceUp && missed.length > 0 && t(`not ${missed.join(", ")}`, `${missed.join("、")}ではない`),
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
        aria-label={names.whose(seat, true) + t(" hand", "手札")}
      >
        {table.hands[seat]?.cards.map((card, at) => {
          const offered = (seat === near ? actions : withAttacker).some((action) => action[role] === at);
          const aimedAt = attack && attack.seat !== seat && attack.target === at;
          const staked = attack?.seat === seat && !attack.drawn && attack.attacker === at;
          const why =
            reasonFor(view, `${seat}:${at}`) ??
            (actions.length > 0 &&
              t("First choose a card of your own to stake.", "先に、賭ける自分のカードを選んでください。"));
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
                <small
                  class="letter"
                  data-tip={t("The log calls this card by its letter.", "ログでは、カードをこの文字で呼びます。")}
                >
                  {letterOf(at)}
                </small>
              </Piece>
              <span
                class="missed"
                aria-hidden="true"
                data-tip={t(
                  "Wrong guesses at this card are struck out here.",
                  "このカードで外れた数字が、ここに並びます。",
                )}
              >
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
  const order = t(
    "Each hand is kept in order of its numbers, face-down cards too.",
    "手札は、裏向きのカードも含めて数字の順に並んでいます。",
  );
  const question =
    withAttacker.length === 0
      ? t(
          "The deck is empty. Choose one of your face-down cards to stake.",
          "山札がありません。賭ける自分の裏向きカードを選んでください。",
        )
      : guesses.length === 0
        ? t("Choose a face-down card of your opponent’s.", "相手の裏向きカードを選んでください。")
        : t("Name its number.", "数字を宣言してください。");

  return (
    <>
      <div class="felt">
        <Plate view={view} names={names} seat={1 - near} />
        <p class="order" data-tip={order}>
          {t("high ← low", "大 ← 小")}
        </p>
        {hand(1 - near)}
        <div class="draw-row">
          <figure
            data-tip={t(
              "Deck: each turn begins with a card from here, while they last.",
              "山札：残っている間は、手番の最初にここから1枚引きます。",
            )}
          >
            <div class={classes("piece number pile", { empty: table.deckCount === 0 })} data-place="deck">
              <NumberFace number={undefined} faceUp={false} />
            </div>
            <figcaption>{t("Deck: ", "山札 ") + cardCount(table.deckCount)}</figcaption>
          </figure>
          {table.cardDrawn && (
            <figure
              key={table.history.length}
              data-tip={t(
                "The card drawn for this turn. It joins the hand, face up if the guess is wrong.",
                "この手番に引いたカードです。手札に加わり、宣言が外れると表向きになります。",
              )}
            >
              <Piece
                class="number"
                place={`drawn-${table.history.length}`}
                from="deck"
                label={String(table.drawn ?? t("face down", "裏向き"))}
              >
                <NumberFace number={table.drawn} faceUp={false} />
              </Piece>
              <figcaption>{t("Drawn card", "引いたカード")}</figcaption>
            </figure>
          )}
        </div>
        {hand(near)}
        <p class="order" data-tip={order}>
          {t("low → high", "小 → 大")}
        </p>
        <Plate view={view} names={names} seat={near} />
        {attack && !isAnswered && <Call>{t(`Is it ${attack.guess}?`, `「${attack.guess}」ですか？`)}</Call>}
        {attack && isAnswered && (
          <Call key="answer" tone={attack.hit ? "yes" : "no"}>
            {attack.hit ? t("Yes!", "イエス！") : t("No!", "ノー！")}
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
