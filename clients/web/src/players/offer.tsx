import type { Offer } from "@pb/challenge_service";
import { conditionsOf } from "../challenges/terms";
import { t } from "../language";

export function OnlineBadge({ online }: { online: boolean }) {
  return <span class={online ? "badge good" : "badge"}>{online ? t().players.online : t().players.offline}</span>;
}

/** What a player says of themselves, and which challenges they take. */
export function OfferWords({ offer }: { offer: Offer | undefined }) {
  const conditions = conditionsOf(offer);
  return (
    <>
      {offer?.description && <bdi class="description">{offer.description}</bdi>}
      {conditions && <small class="conditions">{conditions}</small>}
    </>
  );
}
