import type { Proof } from "@pb/ladder_service";
import { t } from "../language";

export function ProvisionalBadge() {
  return <span class="badge">{t().ladder.provisional}</span>;
}

/** With a player's proof, it also says how far they have come. */
export function whatEstablishes(proof?: Proof): string {
  const rule = t().ladder.aboutProvisional;
  if (!proof) return rule;
  const score = proof.rating?.score.toFixed(1);
  return rule + t().ladder.soFarWinsScore(proof.wins, score);
}
