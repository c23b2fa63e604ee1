import { create } from "@bufbuild/protobuf";
import { CardType } from "@pb/deck";
import { type DuelCard, DuelCardSchema, DuelPhase, DuelVerb, type DuelView } from "@pb/duel";
import type { Forecast } from "@pb/game";
import { CardText, printed } from "../../decks/card";
import { catalogue } from "../../decks/catalogue";
import { t } from "../../language";
import { NeverMind, Prompt } from "../../table/parts";
import { Button, classes } from "../../ui/controls";
import { Outlook, warned } from "./forecast";
import { type Choice, type Move, type Offers, subjectOf, subjectOfCard } from "./offers";
import { Payment } from "./payment";
import { answer, cardWithHandle, question } from "./questions";
import type { DrawCard } from "./side";
import { named } from "./words";

interface DuelPromptProps {
  table: DuelView;
  near: number;
  offers: Offers;
  advice: Move | undefined;
  choose: (choice: Choice) => void;
  send: (move: Move) => void;
  draw: DrawCard;
  forecastOf: (move: Move | undefined) => Forecast | undefined;
  labelOf: (move: Move) => string;
}

function isSame(move: Move, other: Move | undefined): boolean {
  return JSON.stringify([move.case, move.value]) === JSON.stringify([other?.case, other?.value]);
}

/** The candidates that lie in a pile, and so are laid out in the prompt. */
function buried(table: DuelView, offers: Offers): DuelCard[] {
  if (table.phase !== DuelPhase.CHOOSE) return [];
  if (table.prompt?.verb !== DuelVerb.SEARCH) {
    return table.sides
      .flatMap((side) => [...side.graveyard, ...side.xZone])
      .filter((card) => offers.movesOf(card).length > 0);
  }
  return offers.moves.flatMap((move) => {
    if (move.case !== "chooseCard") return [];
    const card = catalogue.value.withId(move.value);
    return card ? printed(card) : create(DuelCardSchema, { cardId: move.value });
  });
}

export function DuelPrompt({ table, near, offers, advice, choose, send, draw, forecastOf, labelOf }: DuelPromptProps) {
  const { moves, open, choice } = offers;
  const words = (move: Move) => answer(move, table, labelOf(move));
  const button = (move: Move, primary: boolean, suffix = "") => {
    const { label, style } = warned(words(move) + suffix, primary, forecastOf(move));
    return (
      <Button class={classes(style, { hinted: isSame(move, advice) })} onClick={() => send(move)}>
        {label}
      </Button>
    );
  };

  const { card } = choice;
  if (!card) {
    const direct = moves.filter((move) => subjectOf(move) === undefined || table.phase === DuelPhase.DESTROYED);
    const firstEnergy = table.sides[near]?.sZone.find(({ cardType }) => cardType === CardType.FIRST_ENERGY);
    const source = table.phase === DuelPhase.X_SKILL ? firstEnergy : table.prompt?.ability?.card;
    return (
      <Prompt question={question(table, moves)}>
        {source && <CardText card={source} />}
        <div class="tray">{buried(table, offers).map((one) => draw(one, `tray-${subjectOfCard(one)}`, ""))}</div>
        {direct.map((move) => (
          <Outlook forecast={forecastOf(move)} answer={words(move)} />
        ))}
        <div class={classes("row", { sentences: table.prompt?.verb === DuelVerb.OPTION })}>
          {direct.map((move) => button(move, moves.length === 1))}
        </div>
      </Prompt>
    );
  }

  const payment = offers.payment();
  if (payment) {
    const forecast = forecastOf(open.find((move) => move.case === "play" && move.value.onto === payment.play.onto));
    return (
      <Prompt question={t().duel.payForCard(named(card))}>
        <CardText card={card} />
        <Payment {...{ table, card, offers, choose, send, forecast }} />
      </Prompt>
    );
  }

  const target = cardWithHandle(table, choice.target);
  const attack = offers.attackOn(choice.target);
  const others = open.filter((move) => move.case !== "attack");
  const mayAttack = others.length < open.length;
  const asked = target
    ? t().duel.askAttack(named(target), named(card), card.power)
    : mayAttack
      ? t().duel.askTarget(named(card))
      : t().duel.thisCard;
  const number = (move: Move) => (others.length > 1 && move.case === "useAbility" ? ` ${move.value.ability + 1}` : "");
  return (
    <Prompt question={asked}>
      {card.cardId && <CardText card={target ?? card} />}
      {attack ? (
        <Outlook forecast={forecastOf(attack)} />
      ) : (
        others.map((move) => (
          <Outlook forecast={forecastOf(move)} answer={open.length > 1 ? words(move) + number(move) : ""} />
        ))
      )}
      <div class="row">
        {attack ? button(attack, true) : others.map((move) => button(move, !mayAttack, number(move)))}
        <NeverMind onClick={() => choose({})} />
      </div>
    </Prompt>
  );
}
