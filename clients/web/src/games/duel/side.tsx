import { type DuelCard, type DuelSide, DuelZone } from "@pb/duel";
import type { ComponentChildren } from "preact";
import { CardBack } from "../../art/back";
import { CardDetail, CardFace, Energy, ELEMENTS } from "../../decks/card";
import { cardCount, t } from "../../language";
import { Piece, Plate } from "../../table/parts";
import { classes } from "../../ui/controls";
import { ask } from "../../ui/dialog";
import type { TableProps } from "../game";
import { zoneTip } from "./tips";
import { zoneName } from "./words";

/** Draws one card; `place` and `from` are as in `Motion`. */
export type DrawCard = (card: DuelCard, place: string, from: string) => ComponentChildren;

interface SideProps extends Pick<TableProps, "view" | "names"> {
  side: DuelSide;
  seat: number;
  far: boolean;
  draw: DrawCard;
}

function ReadyEnergy({ side }: { side: DuelSide }) {
  return (
    <span class="energies" data-tip={t().duel.aboutEnergies}>
      {ELEMENTS.map((element) => {
        const cards = side.sZone.filter((card) => card.element === element);
        const sum = (some: DuelCard[]) => some.reduce((total, { energy }) => total + energy, 0);
        return (
          cards.length > 0 && (
            <Energy element={element}>{`${sum(cards.filter(({ spun }) => !spun))}/${sum(cards)}`}</Energy>
          )
        );
      })}
    </span>
  );
}

export function Side({ view, names, side, seat, far, draw }: SideProps) {
  const label = (zone: DuelZone) => t().duel.whoseZone(names.whose(seat), zoneName(zone));
  const onTable = (cards: DuelCard[], from: string) =>
    cards.map((card) => draw(card, `card-${card.handle}`, `${from}-${seat}`));
  const showAll = (zone: DuelZone, cards: DuelCard[]) => () =>
    ask(label(zone), () =>
      cards.toReversed().map((card) => (
        <section>
          <CardDetail card={card} />
        </section>
      )),
    );
  const top = side.graveyard.at(-1);
  const isOwn = seat === view.seat;
  const copy = (at: number) => at - side.hand.findIndex(({ cardId }) => cardId === side.hand[at]?.cardId);

  return (
    <div class={classes("side", { far })}>
      <div class="side-head">
        <Plate view={view} names={names} seat={seat} />
        <ReadyEnergy side={side} />
        {!isOwn && (
          <div class="row small">
            {side.revealedHand.length > 0 && (
              <button type="button" class="plain badge" onClick={showAll(DuelZone.HAND, side.revealedHand)}>
                {t().duel.countKnown(side.revealedHand.length)}
              </button>
            )}
            <div
              class="backs"
              role="img"
              aria-label={`${label(DuelZone.HAND)}: ${cardCount(side.handCount)}`}
              data-place={`hand-${seat}`}
              data-tip={zoneTip(DuelZone.HAND)}
            >
              {Array.from({ length: Math.min(side.handCount, 7) }, CardBack)}
              <small>{`${t().duel.hand} ${side.handCount}`}</small>
            </div>
          </div>
        )}
      </div>
      <div class="zone f" role="group" aria-label={label(DuelZone.F)}>
        <span class="zone-name" data-tip={zoneTip(DuelZone.F)}>
          F
        </span>
        {onTable(side.fZone, "hand")}
      </div>
      <div class="zone s" role="group" aria-label={label(DuelZone.S)}>
        <span class="zone-name" data-tip={zoneTip(DuelZone.S)}>
          S <small>{side.sTotal}/10</small>
        </span>
        {onTable(side.sZone, "hand")}
      </div>
      <div class={classes("zone x", { danger: side.xZone.length > 3 })} role="group" aria-label={label(DuelZone.X)}>
        <span class="zone-name" data-tip={zoneTip(DuelZone.X)}>
          X <small>{Math.min(side.xZone.length, 6)}/6</small>
        </span>
        {onTable(side.xZone, "deck")}
        {Array.from({ length: 6 - side.xZone.length }, () => (
          <span class="piece duel-card hollow" />
        ))}
      </div>
      <div class="piles">
        <figure data-tip={zoneTip(DuelZone.DECK)}>
          <div class={classes("piece duel-card pile", { empty: side.deckCount === 0 })} data-place={`deck-${seat}`}>
            <CardBack />
          </div>
          <figcaption>{`${t().duel.deck} ${side.deckCount}`}</figcaption>
        </figure>
        <figure data-tip={zoneTip(DuelZone.GRAVEYARD)}>
          {top ? (
            <Piece
              class="duel-card"
              label={label(DuelZone.GRAVEYARD)}
              place={`card-${top.handle}`}
              from={`hand-${seat}`}
              onClick={showAll(DuelZone.GRAVEYARD, side.graveyard)}
            >
              <CardFace card={top} />
            </Piece>
          ) : (
            <span class="piece duel-card hollow" />
          )}
          <figcaption>{`${t().duel.grave} ${side.graveyard.length}`}</figcaption>
        </figure>
      </div>
      {isOwn && (
        <div class="duel-hand" role="group" aria-label={label(DuelZone.HAND)} data-place={`hand-${seat}`}>
          {side.hand.map((card, at) => draw(card, `hand-${card.cardId}-${copy(at)}`, `deck-${seat}`))}
        </div>
      )}
    </div>
  );
}
