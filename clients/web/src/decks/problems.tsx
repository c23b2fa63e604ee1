import { type DeckProblem, DeckProblemReason } from "@pb/deck";
import { t } from "../language";
import { cardName, printed } from "./card";
import { catalogue } from "./catalogue";

function inReadersLanguage(entry: string): string {
  const card = catalogue.value.find(entry);
  return card ? cardName(printed(card)) : entry;
}

function sentenceOf(problem: DeckProblem): string {
  const { card, suggestions } = problem;
  return t().cards.problem({
    ...problem,
    card: inReadersLanguage(card),
    suggestions: suggestions.map(inReadersLanguage),
  });
}

/** What is wrong with one entry of a list, or nothing. The printings of a card count together, so each has too many. */
export function faultOf(entry: string, problems: DeckProblem[]): string {
  const nameOf = (listed: string) => catalogue.value.find(listed)?.name || listed;
  const concerns = ({ card, reason }: DeckProblem) =>
    reason === DeckProblemReason.TOO_MANY_COPIES ? nameOf(card) === nameOf(entry) : card !== "" && card === entry;
  return problems.filter(concerns).map(sentenceOf).join(" ");
}

/** It takes its room with or without a fault, so that nothing moves when one comes. */
export function FaultMark({ fault }: { fault: string }) {
  if (!fault) return <span class="fault-mark" />;
  return (
    <span class="fault-mark" role="img" aria-label={fault} title={fault}>
      !
    </span>
  );
}

export function Problems({ problems }: { problems: DeckProblem[] }) {
  return (
    <ul class="problems">
      {problems.map((problem) => (
        <li class="problem">{sentenceOf(problem)}</li>
      ))}
    </ul>
  );
}

export function Verdict({ problems }: { problems: DeckProblem[] }) {
  if (problems.length === 0) return <span class="badge good">{t().decks.readyToPlay}</span>;
  return <span class="badge minus">{t().decks.problemCount(problems.length)}</span>;
}

export function Damage() {
  return <p class="problem">{t().decks.damaged}</p>;
}
