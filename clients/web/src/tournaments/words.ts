import { durationMs } from "@bufbuild/protobuf/wkt";
import {
  EntrantStatus,
  type Standing,
  type Tournament,
  TournamentFormat,
  TournamentStatus,
} from "@pb/tournament_service";
import { clockTerm, optionTerms } from "../challenges/terms";
import { gameOfKind } from "../games";
import { language, t } from "../language";
import { timeName } from "../start/clocks";
import { plainName } from "../table/names";

export function isOver({ status }: Tournament): boolean {
  return status === TournamentStatus.FINISHED || status === TournamentStatus.CANCELLED;
}

export function isIn({ status }: Standing): boolean {
  return status === EntrantStatus.ENTERED || status === EntrantStatus.INVITED;
}

export function gameTitle({ terms }: Tournament): string {
  return (terms && gameOfKind(terms.kind)?.title) ?? t().common.unknownGame;
}

export function titleOf(tournament: Tournament): string {
  return tournament.terms?.title || t().tournaments.defaultTitle(gameTitle(tournament));
}

export function statusName({ status }: Tournament): string {
  if (status === TournamentStatus.WAITING) return t().tournaments.waitingForEntrants;
  if (status === TournamentStatus.RUNNING) return t().tournaments.inPlay;
  return status === TournamentStatus.FINISHED ? t().tournaments.finished : t().tournaments.cancelled;
}

export function entrantCount({ entrants }: Tournament): string {
  return t().tournaments.entrants(entrants);
}

export function formatName(format: TournamentFormat): string {
  return format === TournamentFormat.SWISS ? t().tournaments.swiss : t().tournaments.roundRobin;
}

/** All that a player agrees to by entering. */
export function termsOf(tournament: Tournament): string[] {
  if (!tournament.terms) return [];
  const { kind, format, rounds, seats, games, clock, options, duplicate, wait } = tournament.terms;
  const waited = timeName(wait ? durationMs(wait) / 1000 : 0);
  return [
    gameTitle(tournament),
    formatName(format),
    rounds > 0 && t().tournaments.rounds(rounds),
    t().tournaments.tablesOfSeats(seats),
    t().tournaments.gamesAPairing(games),
    clockTerm(clock),
    ...optionTerms(options, gameOfKind(kind)),
    duplicate && t().tournaments.duplicateDeals,
    t().tournaments.waitsForTheAbsent(waited),
  ].filter((term) => term !== false);
}

export function duplicateWarning(): string {
  return t().tournaments.aboutDuplicateDeals;
}

/** Points come in halves, thirds and the like. */
export function pointsName(points: number): string {
  return points.toLocaleString(language.value, { maximumFractionDigits: 2 });
}

/** The entrants whose shown name has the typed text. */
export function named(standings: Standing[], typed: string): Standing[] {
  const fold = (text: string) => text.normalize("NFKC").toLowerCase();
  return standings.filter((standing) => fold(plainName(standing)).includes(fold(typed.trim())));
}
