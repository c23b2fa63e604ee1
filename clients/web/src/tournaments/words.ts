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
  return (terms && gameOfKind(terms.kind)?.title) ?? t("Unknown game", "不明なゲーム");
}

export function titleOf(tournament: Tournament): string {
  return tournament.terms?.title || t(`${gameTitle(tournament)} tournament`, `${gameTitle(tournament)}の大会`);
}

export function statusName({ status }: Tournament): string {
  if (status === TournamentStatus.WAITING) return t("Waiting for entrants", "参加受付中");
  if (status === TournamentStatus.RUNNING) return t("In play", "開催中");
  return status === TournamentStatus.FINISHED ? t("Finished", "終了") : t("Cancelled", "中止");
}

export function entrantCount({ entrants }: Tournament): string {
  return t(`${entrants} ${entrants === 1 ? "entrant" : "entrants"}`, `参加者${entrants}人`);
}

export function formatName(format: TournamentFormat): string {
  return format === TournamentFormat.SWISS ? t("Swiss", "スイス式") : t("Round robin", "総当たり");
}

/** All that a player agrees to by entering. */
export function termsOf(tournament: Tournament): string[] {
  if (!tournament.terms) return [];
  const { kind, format, rounds, seats, games, clock, options, duplicate, wait } = tournament.terms;
  const waited = timeName(wait ? durationMs(wait) / 1000 : 0);
  return [
    gameTitle(tournament),
    formatName(format),
    rounds > 0 && t(`${rounds} ${rounds === 1 ? "round" : "rounds"}`, `${rounds}回戦`),
    t(`tables of ${seats}`, `${seats}人戦`),
    t(`${games} ${games === 1 ? "game" : "games"} a pairing`, `1組${games}ゲーム`),
    clockTerm(clock),
    ...optionTerms(options, gameOfKind(kind)),
    duplicate && t("duplicate deals", "デュプリケート"),
    t(`waits ${waited} for the absent`, `不在者を${waited}待つ`),
  ].filter((term) => term !== false);
}

export function duplicateWarning(): string {
  return t(
    "Different tables get the same deals. This trusts the entrants not to confer: one who tells what they held gives that deal away.",
    "複数のテーブルで同じ配札を使います。参加者どうしが相談しないことが前提です。手札を教えると、その配札の秘密が漏れてしまいます。",
  );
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
