import { CardType } from "@pb/deck";
import type { DuelCard, DuelView } from "@pb/duel";
import type { Forecast } from "@pb/game";
import { cardName, Energy } from "../../decks/card";
import { t } from "../../language";
import { NeverMind } from "../../table/parts";
import { Button, classes, Segments } from "../../ui/controls";
import { Outlook, warned } from "./forecast";
import type { Choice, Move, Offers } from "./offers";
import { cardWithHandle } from "./questions";
import { named } from "./words";

interface PaymentProps {
  table: DuelView;
  card: DuelCard;
  offers: Offers;
  choose: (choice: Choice) => void;
  send: (move: Move) => void;
  forecast: Forecast | undefined;
}

export function Payment({ table, card, offers, choose, send, forecast }: PaymentProps) {
  const payment = offers.payment();
  if (!payment) return null;
  const { play, sources, ways } = payment;
  const rises = table.sides.flatMap((side) => side.rises);
  const { cost } = rises.find(({ cardId, onto }) => cardId === play.cardId && onto === play.onto) ?? card;
  const total = sources.reduce((sum, { handle, energy }) => sum + (play.pay.includes(handle) ? energy : 0), 0);
  const way = (onto: number) => {
    const base = cardWithHandle(table, onto);
    if (!base) return t().duel.summonIt;
    return t().duel.riseFrom(named(base)) + (base.spun ? t().duel.spun : base.sick ? t().duel.sick : "");
  };
  const verb = card.cardType === CardType.FIGHTER ? t().duel.summon : t().duel.activate;
  const { label, style } = warned(verb, true, forecast);
  return (
    <>
      {ways.some(Boolean) && (
        <Segments
          legend={t().duel.how}
          value={play.onto}
          onChange={(onto) => choose({ ...offers.choice, onto, pay: undefined })}
          options={ways.map((onto) => [onto, way(onto)])}
        />
      )}
      <fieldset class="payment" aria-label={t().duel.payment}>
        {sources.map((source) => (
          <label key={source.handle}>
            <input
              type="checkbox"
              checked={play.pay.includes(source.handle)}
              onChange={() => choose(offers.toggled(source.handle))}
            />
            <Energy element={source.element}>{source.energy}</Energy>
            {cardName(source)}
          </label>
        ))}
      </fieldset>
      <Outlook forecast={forecast} />
      <div class="row">
        <output class={classes("total", { short: total < cost })}>{t().duel.paying(total, cost)}</output>
        <Button class={style} disabled={total < cost} onClick={() => send({ case: "play", value: play })}>
          {label}
        </Button>
        <NeverMind onClick={() => choose({})} />
      </div>
    </>
  );
}
