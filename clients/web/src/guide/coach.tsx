import type { View } from "@pb/game";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../games/game";
import { t } from "../language";
import { href } from "../router";
import { Button } from "../ui/controls";
import { courseOf } from "./courses";
import { endGuide, lessonsRead, markRead } from "./state";

function farewell({ result, seat = 0 }: View): string {
  return result?.places[seat] === 1
    ? t("You won, and you know the game. Ready for a real one?", "勝ちました！遊び方はもう大丈夫。本番に挑みましょう。")
    : t(
        "That is the whole game. The replay shows where you could have done better.",
        "遊び方は以上です。リプレイで、より良い手を確かめられます。",
      );
}

/** Teaches one lesson at a time. It never holds the game up: a move counts as having read the lesson shown. */
export function Coach({ game, view, mayAct }: { game: Game; view: View; mayAct: boolean }) {
  const { gameId, decision, result } = view;
  const [lessons, read] = [courseOf(game)?.lessons ?? {}, lessonsRead(gameId) ?? []];
  const fitting = Object.entries(lessons).filter(([name, { fits }]) => !read.includes(name) && (fits?.(view) ?? true));
  const [current, next] = mayAct ? fitting.map(([name]) => name) : [];
  const asked = mayAct ? decision?.id : undefined;
  const last = useRef({ asked, lesson: current });
  useLayoutEffect(() => {
    if (last.current.asked !== asked && last.current.lesson) markRead(gameId, last.current.lesson);
    last.current = { asked, lesson: current };
  }, [asked, current]);

  // While the others move, the last lesson stays to be read to its end.
  const shown = lessons[current ?? (mayAct ? "" : (read.at(-1) ?? ""))];
  const usual =
    read.length === 0
      ? game.goal
      : t(
          "The star ★ suggests a move. Follow it, or try your own.",
          "★はおすすめの手です。別の手を試してもかまいません。",
        );
  return (
    <section class="coach" aria-label={t("Guide", "ガイド")}>
      <p role="status">{result ? farewell(view) : (shown?.text() ?? usual)}</p>
      {current && next && (
        <Button class="primary" onClick={() => markRead(gameId, current)}>
          {t("Go on", "次へ")}
        </Button>
      )}
      {result ? (
        <a class="button primary" href={href("new", game.name)}>
          {t("Play a real game", "本番で遊ぶ")}
        </a>
      ) : (
        <Button class="quiet" label={t("Skip the guide", "ガイドをやめる")} onClick={() => endGuide(gameId)}>
          ✕
        </Button>
      )}
    </section>
  );
}
