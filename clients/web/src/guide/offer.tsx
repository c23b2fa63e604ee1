import { heldSeats } from "../api/seats";
import { games } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { Button } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { courseOf } from "./courses";
import { beginGuide, isOfferAnswered } from "./state";

/** Nothing for a game that has no guide. */
export function LearnButton({ game, text, class: style }: { game: Game; text: string; class?: string }) {
  const [busy, run] = useTask();
  const course = courseOf(game);
  if (!course) return null;
  return (
    <Button class={style} disabled={busy} onClick={() => run((left) => beginGuide(game, course, left))}>
      {text}
    </Button>
  );
}

export function FirstVisitOffer() {
  if (isOfferAnswered.value || heldSeats.value.length > 0) return null;
  return (
    <section class="panel first-visit" aria-label={t().guide.guidedGames}>
      <p>{t().guide.offer}</p>
      <div class="row">
        {games.value.map((game) => (
          <LearnButton game={game} text={t().guide.learnTitle(game.title)} />
        ))}
        <Button class="quiet" onClick={() => (isOfferAnswered.value = true)}>
          {t().guide.noThanks}
        </Button>
      </div>
    </section>
  );
}
