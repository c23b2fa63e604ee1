import { href } from "../router";
import type { Game } from "../games/game";
import { t } from "../language";

/** The HTML is made at build time from docs/rules, and holds nothing that a user or a server wrote. */
export function Rules({ game }: { game: Game }) {
  return <article class="rules" tabIndex={0} dangerouslySetInnerHTML={{ __html: game.rules() }} />;
}

export function RulesPage({ game }: { game: Game }) {
  return (
    <section class="panel reading stack">
      <Rules game={game} />
      <a class="button primary big" href={href("new", game.slug)}>
        {t(`Play ${game.title()}`, `${game.title()}で遊ぶ`)}
      </a>
    </section>
  );
}
