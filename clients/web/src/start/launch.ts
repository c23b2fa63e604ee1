import type { MessageInitShape } from "@bufbuild/protobuf";
import type { View } from "@pb/game";
import type { CreateGameRequestSchema, GameKindInfo, SeatSpecSchema } from "@pb/game_service";
import { requestId } from "../api/attempts";
import { gameApi } from "../api/client";
import { resending, retrying } from "../api/retry";
import { holdCancelToken, holdSeats } from "../api/seats";
import { playableDecks } from "../decks/catalogue";
import type { Game } from "../games/game";
import { go } from "../router";
import { stored } from "../stored";

export type Mode = "bot" | "friend" | "seek" | "watch";

/** The set-up page's choices, kept for the next game. */
export interface Setup {
  level: string;
  /** 0 means the game's usual number. */
  seats: number;
  /** -1 means by lot. */
  seat: number;
  friends: number;
  /** An index of CLOCKS. */
  clock: number;
  /** A deck's id; empty means a starter drawn by lot. */
  deck: string;
  botDeck: string;
  /** Seconds that a seeker waits before bots fill the table; 0 means for ever. */
  fillAfter: number;
}

const USUAL: Setup = { level: "easy", seats: 0, seat: -1, friends: 1, clock: 0, deck: "", botDeck: "", fillAfter: 30 };

const setups = stored<Record<string, Partial<Setup>>>("setups", {});

export function setupOf(game: Game): Setup {
  return { ...USUAL, ...setups.value[game.slug] };
}

export function changeSetup(game: Game, change: Partial<Setup>): void {
  setups.value = { ...setups.value, [game.slug]: { ...setups.value[game.slug], ...change } };
}

/** Seconds for each decision, and in reserve. */
export const CLOCKS = [undefined, [60, 300], [20, 120]] as const;

export function clockOf(setup: Setup) {
  const clock = CLOCKS[setup.clock];
  return clock && { perDecision: { seconds: BigInt(clock[0]) }, reserve: { seconds: BigInt(clock[1]) } };
}

/** The games that this page has just created or joined, which are shown from their deal. */
export const justCreated = new Set<string>();

export async function kindInfo(game: Game): Promise<GameKindInfo | undefined> {
  return (await gameApi.listGameKinds({})).kinds.find(({ kind }) => kind === game.kind);
}

const byLot = (count: number) => Math.floor(Math.random() * count);

/**
 * Gives what turns a chosen deck's id into a DeckChoice. With no such deck, it draws a starter not drawn yet.
 * A request's id draws the same one each time, so that a retry is the same request.
 */
export async function deckChooser(game: Game, requestId?: string) {
  const draw = (count: number) => (requestId ? parseInt(requestId.slice(0, 4), 16) % count : byLot(count));
  const decks = (await kindInfo(game))?.usesDecks ? await playableDecks() : [];
  const starters = decks.filter((deck) => deck.starter);
  return (id: string) => {
    const deck = decks.find((known) => known.id === id) ?? starters.splice(draw(starters.length), 1)[0];
    return deck && { deck: { case: "id", value: deck.id } as const };
  };
}

type Occupant = MessageInitShape<typeof SeatSpecSchema>["occupant"];
type Options = Pick<MessageInitShape<typeof CreateGameRequestSchema>, "clock" | "spectators" | "openReplay">;

const YOU: Occupant = { case: undefined };
const FRIEND: Occupant = { case: "invite", value: true };

async function create(game: Game, occupants: Occupant[], options: Options, left: AbortSignal) {
  const { deck, botDeck } = setupOf(game);
  const choose = await retrying(() => deckChooser(game), left);
  const seats = occupants.map((occupant, at) => {
    const isNear = occupant === YOU || (at === 0 && !occupants.includes(YOU));
    return { occupant, deck: occupant === FRIEND ? undefined : choose(isNear ? deck : botDeck) };
  });
  const request = { ...options, kind: game.kind, seats, requestId: requestId() };
  const { gameId, ...made } = await resending((options) => gameApi.createGame(request, options), left);
  holdSeats(gameId, made.seats, Date.now());
  holdCancelToken(gameId, made.cancelToken);
  justCreated.add(gameId);
  if (occupants.includes(YOU)) go("game", gameId, occupants.indexOf(YOU));
  else go("game", gameId);
}

export async function launch(game: Game, mode: Mode, seatCount: number, left: AbortSignal): Promise<void> {
  const setup = setupOf(game);
  const occupants = Array<Occupant>(seatCount).fill({ case: "bot", value: setup.level });
  if (mode === "watch") return create(game, occupants, { spectators: true, openReplay: true }, left);
  const seat = setup.seat >= 0 && setup.seat < seatCount ? setup.seat : byLot(seatCount);
  const friends = mode === "friend" ? Math.min(setup.friends, seatCount - 1) : 0;
  for (let after = 0; after <= friends; after += 1) occupants[(seat + after) % seatCount] = after ? FRIEND : YOU;
  return create(game, occupants, { clock: clockOf(setup) }, left);
}

/** The same table again, with each player one seat on. People get new invites; a rated game is sought anew. */
export async function rematch(game: Game, view: View, left: AbortSignal): Promise<void> {
  if (view.rated) return go("seek", game.slug);
  const occupants = view.seats.map(({ builtIn, name }, seat): Occupant => {
    if (seat === view.seat) return YOU;
    return builtIn ? { case: "bot", value: name } : FRIEND;
  });
  const clock = view.perDecision && (clockOf(setupOf(game)) ?? { perDecision: view.perDecision });
  return create(
    game,
    [...occupants.slice(-1), ...occupants.slice(0, -1)],
    { clock, spectators: view.spectators },
    left,
  );
}
