import { type Duration, durationMs } from "@bufbuild/protobuf/wkt";
import type { Challenge, Offer } from "@pb/challenge_service";
import type { Clock } from "@pb/game_service";
import type { Game } from "../games/game";
import { listOf, t } from "../language";
import { clockName, type Seconds, timeName } from "../start/clocks";

const seconds = (time: Duration | undefined) => time && durationMs(time) / 1000;

export function clockTerm(clock: Clock | undefined): string {
  return clock
    ? clockName([seconds(clock.perDecision) ?? 0, seconds(clock.reserve) ?? 0])
    : t("no clock", "時間制限なし");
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
    rated ? t("rated", "レート戦") : t("unrated", "レートなし"),
    clockTerm(clock),
    seatsKnown ? t(`your seat: ${seat}`, `あなたの席：${seat}`) : t("seats by lot", "席は抽選"),
    ...optionTerms(options, game),
    challenge.spectators && t("open to spectators", "観戦可"),
    challenge.seeded && t("the creator chose the deal", "作成者がシードを指定"),
    challenge.openReplay && t("replay shows all cards", "リプレイは全公開"),
  ].filter((term) => term !== false);
}

function boundName({ perDecision, reserve }: Clock): string {
  const [each, spare] = [seconds(perDecision), seconds(reserve)];
  return listOf([
    ...(each === undefined ? [] : [t(`${timeName(each)} a decision`, `1手${timeName(each)}`)]),
    ...(spare === undefined ? [] : [t(`${timeName(spare)} in reserve`, `持ち時間${timeName(spare)}`)]),
  ]);
}

/** Which challenges an offer takes, in sentences. It is empty if it takes any. */
export function conditionsOf(offer: Offer | undefined): string {
  const [least, most] = [offer?.shortestClock, offer?.longestClock].map((clock) => clock && boundName(clock));
  return [
    offer?.rated === true && t("Rated games only.", "レート戦のみ。"),
    offer?.rated === false && t("Unrated games only.", "レートなしのみ。"),
    most !== undefined && t("Needs a clock.", "時計が必要です。"),
    least && t(`A clock must give at least ${least}.`, `時計の下限は${least}。`),
    most && t(`A clock may give at most ${most}.`, `時計の上限は${most}。`),
  ]
    .filter(Boolean)
    .join(t(" ", ""));
}

/** For an offer that needs a clock, the longest that it takes. */
export function clockFor(offer: Offer | undefined, usual: Seconds): Seconds | undefined {
  if (!offer?.longestClock) return undefined;
  const part = (name: "perDecision" | "reserve", otherwise: number) =>
    seconds(offer.longestClock?.[name]) ?? Math.max(seconds(offer.shortestClock?.[name]) ?? 0, otherwise);
  return [part("perDecision", usual[0]), part("reserve", usual[1])];
}
