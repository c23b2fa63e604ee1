import type { Proof } from "@pb/ladder_service";
import { t } from "../language";

export function ProvisionalBadge() {
  return <span class="badge">{t("provisional", "暫定")}</span>;
}

/** With a player's proof, it also says how far they have come. */
export function whatEstablishes(proof?: Proof): string {
  const rule = t(
    "A rating is provisional until its player has 10 wins, and a score of 10, in rated games against built-in bots alone.",
    "内蔵ボットだけを相手にしたレート戦で10勝し、そのスコアが10に届くまで、レートは暫定です。",
  );
  if (!proof) return rule;
  const score = proof.rating?.score.toFixed(1);
  return rule + t(` So far: wins ${proof.wins}, score ${score}.`, `現在は${proof.wins}勝、スコア${score}です。`);
}
