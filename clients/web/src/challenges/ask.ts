import { deckChoice } from "../decks/picker";
import type { Game } from "../games/game";
import { clockOf, type Seconds } from "../start/clocks";
import { botOf, optionValues, seatCountOf, setupOf } from "../start/launch";
import { createChallenge } from "./state";

interface Terms {
  /** Each with its "@". Built-in bots take the seats that are left. */
  names: string[];
  rated: boolean;
  clock: Seconds | undefined;
}

/** Challenges players to the game that the set-up page shows. */
export async function challenge(game: Game, { names, rated, clock }: Terms, left: AbortSignal): Promise<void> {
  const [setup, seats] = [setupOf(game), seatCountOf(game)];
  const bot = botOf(game, rated ? "seek" : "bot");
  const opponents = Array.from({ length: seats - 1 }, (_, at) => ({ name: names[at] ?? bot }));
  const seat = setup.seat >= 0 && setup.seat < seats ? setup.seat : undefined;
  const choices = rated ? {} : { seat, options: optionValues(game) };
  const deck = deckChoice(setup.deck);
  await createChallenge({ kind: game.kind, opponents, deck, rated, clock: clockOf(clock), ...choices }, left);
}
