import type { Action, View } from "@pb/game";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../games/game";
import { t } from "../language";
import { href } from "../router";
import { Button } from "../ui/controls";
import { courseOf } from "./courses";
import { endGuide, lessonsRead, markRead } from "./state";

function farewell({ result, seat = 0 }: View): string {
  return result?.places[seat] === 1 ? t().guide.afterWin : t().guide.afterLoss;
}

interface CoachProps {
  game: Game;
  view: View;
  /** The learner has a decision to make, and its advice has come or failed. */
  isAsked: boolean;
  advice: Action["action"] | undefined;
}

/** Teaches one lesson at a time. It never holds the game up: a move counts as having read the lesson shown. */
export function Coach({ game, view, isAsked, advice }: CoachProps) {
  const { gameId, decision, result } = view;
  const [lessons, read] = [courseOf(game)?.lessons ?? {}, lessonsRead(gameId) ?? []];
  const fitting = Object.entries(lessons).filter(
    ([name, { fits }]) => !read.includes(name) && (fits?.(view, advice) ?? true),
  );
  const [current, next] = isAsked ? fitting.map(([name]) => name) : [];
  const asked = isAsked ? decision?.id : undefined;
  const last = useRef({ asked, lesson: current });
  useLayoutEffect(() => {
    if (last.current.asked !== asked && last.current.lesson) markRead(gameId, last.current.lesson);
    last.current = { asked, lesson: current };
  }, [asked, current]);

  // While the others move, the last lesson stays to be read to its end.
  const shown = lessons[current ?? (isAsked ? "" : (read.at(-1) ?? ""))];
  const usual = read.length === 0 ? game.goal : t().guide.aboutStar;
  return (
    <section class="coach" aria-label={t().guide.guide}>
      <p role="status">{result ? farewell(view) : (shown?.text() ?? usual)}</p>
      {current && next && (
        <Button class="primary" onClick={() => markRead(gameId, current)}>
          {t().guide.goOn}
        </Button>
      )}
      {result ? (
        <a class="button primary" href={href("new", game.name)}>
          {t().guide.playARealGame}
        </a>
      ) : (
        <Button class="quiet" label={t().guide.skipTheGuide} onClick={() => endGuide(gameId)}>
          ✕
        </Button>
      )}
    </section>
  );
}
