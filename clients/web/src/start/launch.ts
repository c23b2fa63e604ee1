import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CreateGameRequestSchema, SeatSpecSchema } from "@pb/game_service";
import { requestId } from "../api/attempts";
import { gameApi } from "../api/client";
import { resending, retrying } from "../api/retry";
import { holdCancelToken, holdSeats } from "../api/seats";
import { listDecks } from "../decks/catalogue";
import { deckChoice } from "../decks/picker";
import type { Game } from "../games/game";
import { go } from "../router";
import { stored } from "../stored";
import { LEVELS } from "../table/names";
import { clockOf, CLOCKS } from "./clocks";

export type Mode = "bot" | "friend" | "name" | "seek" | "watch";

/** The set-up page's choices, kept for the next game. */
export interface Setup {
  /** A built-in bot's name. */
  level: string;
  /** 0 means the game's usual number. */
  seats: number;
  /** -1 means by lot. */
  seat: number;
  friends: number;
  /** An index of CLOCKS. */
  clock: number;
  /** The same, for a rated game, which should not keep a stranger waiting. */
  ratedClock: number;
  /** Anybody may watch a game against built-in bots, and see every seat's cards in its replay. */
  isOpen: boolean;
  /** A deck's id; empty means a starter drawn by lot. */
  deck: string;
  botDeck: string;
  /** Seconds that a seeker waits before bots fill the table; 0 means for ever. */
  fillAfter: number;
  /** What was typed for each option. One that is absent or empty has its default. */
  options: Record<string, string>;
}

const USUAL: Setup = {
  level: "easy",
  seats: 0,
  seat: -1,
  friends: 1,
  clock: 0,
  ratedClock: 1,
  isOpen: false,
  deck: "",
  botDeck: "",
  fillAfter: 30,
  options: {},
};

const setups = stored<Record<string, Partial<Setup>>>("setups", {});

export function setupOf(game: Game): Setup {
  return { ...USUAL, ...setups.value[game.name] };
}

export function changeSetup(game: Game, change: Partial<Setup>): void {
  setups.value = { ...setups.value, [game.name]: { ...setups.value[game.name], ...change } };
}

export function seatCountOf(game: Game): number {
  const { seats } = setupOf(game);
  return seats >= game.minSeats && seats <= game.maxSeats ? seats : game.usualSeats;
}

/** The game's options at the chosen number of seats, each with its range and its chosen value. */
export function optionsOf(game: Game) {
  const [setup, seats] = [setupOf(game), seatCountOf(game)];
  return game.options.flatMap(({ name, label, ranges }) => {
    const range = ranges.find((some) => some.seats === seats);
    if (!range) return [];
    const typed = Object.hasOwn(setup.options, name) ? setup.options[name] : undefined;
    const value = typed ? Number(typed) : range.default;
    const isValid = Number.isInteger(value) && value >= range.min && value <= range.max;
    return { name, label, range, typed, value, isValid };
  });
}

export function optionValues(game: Game): Record<string, number> {
  return Object.fromEntries(optionsOf(game).map(({ name, value }) => [name, value]));
}

/** The bots that may be chosen, levels first. A seek takes only those that are sure to be on the ladder. */
export function botsOf(game: Game, mode: Mode): string[] {
  const names = game.bots.map(({ name }) => name);
  const levels: string[] = LEVELS.filter((level) => names.includes(level));
  if (mode === "seek") return levels.length > 0 ? levels : ["random"];
  return game.offersEveryBot ? [...levels, ...names.filter((name) => !levels.includes(name))] : levels;
}

export function botOf(game: Game, mode: Mode): string {
  const [bots, { level }] = [botsOf(game, mode), setupOf(game)];
  return bots.includes(level) ? level : (bots[0] ?? "random");
}

/** The games that this page has just created or joined, which are shown from their deal. */
export const justCreated = new Set<string>();

const byLot = (count: number) => Math.floor(Math.random() * count);

/**
 * Gives what turns a chosen deck's id into a DeckChoice. For an empty id, it draws a starter not drawn yet.
 * A request's id draws the same one each time, so that a retry is the same request.
 */
export async function deckChooser(game: Game, requestId?: string) {
  const draw = (count: number) => (requestId ? parseInt(requestId.slice(0, 4), 16) % count : byLot(count));
  const starters = game.usesDecks ? (await listDecks()).filter((deck) => deck.starter) : [];
  return (id: string) => deckChoice(id || (starters.splice(draw(starters.length), 1)[0]?.id ?? ""));
}

type Occupant = MessageInitShape<typeof SeatSpecSchema>["occupant"];
type Terms = Pick<MessageInitShape<typeof CreateGameRequestSchema>, "options" | "clock" | "spectators" | "openReplay">;

const YOU: Occupant = { case: undefined };
const FRIEND: Occupant = { case: "invite", value: true };

type Table = Terms & Pick<MessageInitShape<typeof CreateGameRequestSchema>, "kind" | "seats" | "seed">;

/** Creates a game, keeps its tokens in this browser, and gives its id. */
export async function createAndHold(table: Table, left: AbortSignal): Promise<string> {
  const request = { ...table, requestId: requestId() };
  const { gameId, ...made } = await resending((options) => gameApi.createGame(request, options), left);
  holdSeats(gameId, made.seats, Date.now());
  holdCancelToken(gameId, made.cancelToken);
  justCreated.add(gameId);
  return gameId;
}

async function create(game: Game, occupants: Occupant[], terms: Terms, left: AbortSignal) {
  const { deck, botDeck } = setupOf(game);
  const choose = await retrying(() => deckChooser(game), left);
  const seats = occupants.map((occupant, at) => {
    const isNear = occupant === YOU || (at === 0 && !occupants.includes(YOU));
    return { occupant, deck: occupant === FRIEND ? undefined : choose(isNear ? deck : botDeck) };
  });
  const gameId = await createAndHold({ ...terms, kind: game.kind, seats }, left);
  if (occupants.includes(YOU)) go("game", gameId, occupants.indexOf(YOU));
  else go("game", gameId);
}

export async function launch(game: Game, mode: Mode, left: AbortSignal): Promise<void> {
  const [setup, seatCount, options] = [setupOf(game), seatCountOf(game), optionValues(game)];
  const occupants = Array<Occupant>(seatCount).fill({ case: "bot", value: botOf(game, mode) });
  if (mode === "watch") return create(game, occupants, { options, spectators: true, openReplay: true }, left);
  const seat = setup.seat >= 0 && setup.seat < seatCount ? setup.seat : byLot(seatCount);
  const friends = mode === "friend" ? Math.min(setup.friends, seatCount - 1) : 0;
  for (let after = 0; after <= friends; after += 1) occupants[(seat + after) % seatCount] = after ? FRIEND : YOU;
  const [clock, isOpen] = [clockOf(CLOCKS[setup.clock]), mode === "bot" && setup.isOpen];
  return create(game, occupants, { options, clock, spectators: isOpen, openReplay: isOpen }, left);
}
