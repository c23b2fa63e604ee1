import type { DeckProblem } from "@pb/deck";
import { t } from "../language";

export function Problems({ problems }: { problems: DeckProblem[] }) {
  return (
    <ul class="problems">
      {problems.map((problem) => (
        <li class="problem">{t().cards.problem(problem)}</li>
      ))}
    </ul>
  );
}

export function Damage() {
  return <p class="problem">{t().decks.damaged}</p>;
}
