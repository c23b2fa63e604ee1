import { type Duration, durationMs } from "@bufbuild/protobuf/wkt";
import type { Challenge, Offer } from "@pb/challenge_service";
import type { Clock } from "@pb/game_service";
import type { Game } from "../games/game";
import { listOf, t } from "../language";
import { clockName, type Seconds, timeName } from "../start/clocks";

const seconds = (time: Duration | undefined) => time && durationMs(time) / 1000;

export function clockTerm(clock: Clock | undefined): string {
  return clock ? clockName([seconds(clock.perDecision) ?? 0, seconds(clock.reserve) ?? 0]) : t().challenges.noClock;
}

export function optionTerms(options: Record<string, number>, game: Game | undefined): string[] {
  return (game?.options ?? []).flatMap(({ name, label }) => (name in options ? `${label} ${options[name]}` : []));
}

type Terms = Pick<Challenge, "rated" | "clock" | "seatsKnown" | "options" | "spectators" | "seeded" | "openReplay"> & {
  seats: { own: boolean }[];
};

/** All that the player agrees to by accepting. */
export function termsOf(challenge: Terms, game: Game | undefined): string[] {
  const { rated, clock, seats, seatsKnown, options } = challenge;
  const seat = seats.findIndex(({ own }) => own) + 1;
  return [
    rated ? t().common.rated : t().challenges.unrated,
    clockTerm(clock),
    seatsKnown ? t().challenges.yourSeat(seat) : t().challenges.seatsByLot,
    ...optionTerms(options, game),
    challenge.spectators && t().challenges.openToSpectators,
    challenge.seeded && t().common.creatorChoseDeal,
    challenge.openReplay && t().common.replayShowsAllCards,
  ].filter((term) => term !== false);
}

function boundName({ perDecision, reserve }: Clock): string {
  const [each, spare] = [seconds(perDecision), seconds(reserve)];
  return listOf([
    ...(each === undefined ? [] : [t().challenges.timeADecision(timeName(each))]),
    ...(spare === undefined ? [] : [t().challenges.timeInReserve(timeName(spare))]),
  ]);
}

/** Which challenges an offer takes, in sentences. It is empty if it takes any. */
export function conditionsOf(offer: Offer | undefined): string {
  const [least, most] = [offer?.shortestClock, offer?.longestClock].map((clock) => clock && boundName(clock));
  return [
    offer?.rated === true && t().challenges.ratedGamesOnly,
    offer?.rated === false && t().challenges.unratedGamesOnly,
    most !== undefined && t().challenges.needsAClock,
    least && t().challenges.shortestClock(least),
    most && t().challenges.longestClock(most),
  ]
    .filter(Boolean)
    .join(t().challenges.betweenSentences);
}

/** For an offer that needs a clock, the longest that it takes. */
export function clockFor(offer: Offer | undefined, usual: Seconds): Seconds | undefined {
  if (!offer?.longestClock) return undefined;
  const part = (name: "perDecision" | "reserve", otherwise: number) =>
    seconds(offer.longestClock?.[name]) ?? Math.max(seconds(offer.shortestClock?.[name]) ?? 0, otherwise);
  return [part("perDecision", usual[0]), part("reserve", usual[1])];
}
