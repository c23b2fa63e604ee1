import type { DuelAction, DuelCard } from "@pb/duel";
import type { Action } from "@pb/game";

export type Move = DuelAction["action"];

/** A card on the table goes by its handle; in a hand or a deck, by its card id. */
export type Subject = number | string;

export function subjectOfCard({ handle, cardId }: DuelCard): Subject {
  return handle || cardId;
}

export function moveOf(action: Action["action"] | undefined): Move | undefined {
  return action?.case === "duel" ? action.value.action : undefined;
}

/** The card that a player picks up to make this move, if there is one. */
export function subjectOf(move: Move | undefined): Subject | undefined {
  switch (move?.case) {
    case "play":
      return move.value.cardId;
    case "attack":
      return move.value.attacker;
    case "useAbility":
      return move.value.card;
    case "adjust":
      return move.value.cards[0];
    case "retreat":
    case "guard":
    case "choose":
    case "chooseCard":
      return move.value;
  }
}

/** A move that is being put together. Nothing is sent until it is whole. */
export interface Choice {
  /** The card picked up, and where it lies: copies in a hand differ only in that. */
  card?: DuelCard;
  place?: string;
  target?: number;
  /** The fighter to rise from, or 0. */
  onto?: number;
  /** Handles ticked for payment; absent leaves the best payment ticked. */
  pay?: number[];
}

/** What the legal moves allow, given what has been picked so far. */
export class Offers {
  /** The moves of the card picked up. */
  readonly open: Move[];

  constructor(
    readonly moves: Move[],
    readonly choice: Choice,
    /** The player's S zone. */
    private readonly energy: DuelCard[],
  ) {
    this.open = choice.card ? this.movesOf(choice.card) : [];
  }

  movesOf(card: DuelCard): Move[] {
    return this.moves.filter((move) => subjectOf(move) === subjectOfCard(card));
  }

  attackOn(target: number | undefined): Move | undefined {
    return this.open.find((move) => move.case === "attack" && move.value.target === target);
  }

  /** How the card picked up would be played. The server lists the best payment first. */
  payment() {
    const all = this.open.flatMap((move) => (move.case === "play" ? [move.value] : []));
    const onto = this.choice.onto ?? all[0]?.onto;
    const plays = all.filter((play) => play.onto === onto);
    if (!plays[0]) return undefined;
    // Only one of equal payments is listed, so offer every ready card of an element that some listed one uses.
    const listed = this.energy.filter(({ handle }) => plays.some(({ pay }) => pay.includes(handle)));
    const sources = this.energy.filter(
      (card) => !card.spun && card.energy > 0 && listed.some(({ element }) => element === card.element),
    );
    const pay = this.choice.pay ?? plays[0].pay;
    return { play: { ...plays[0], pay }, sources, ways: [...new Set(all.map((play) => play.onto))] };
  }

  toggled(handle: number): Choice {
    const pay = this.payment()?.play.pay ?? [];
    return { ...this.choice, pay: pay.includes(handle) ? pay.filter((other) => other !== handle) : [...pay, handle] };
  }
}
