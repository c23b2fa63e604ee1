import { href } from "../router";
import type { Game } from "../games/game";
import { t } from "../language";
import { Markdown } from "../ui/markdown";

export function Rules({ game }: { game: Game }) {
  return (
    <article class="rules" tabIndex={0}>
      {game.rules ? <Markdown text={game.rules} /> : <p>{t().start.noRulesPage}</p>}
    </article>
  );
}

export function RulesPage({ game }: { game: Game }) {
  return (
    <section class="panel reading stack">
      <Rules game={game} />
      <a class="button primary big" href={href("new", game.name)}>
        {t().start.playTitle(game.title)}
      </a>
    </section>
  );
}
