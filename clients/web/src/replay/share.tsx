import type { View } from "@pb/game";
import { t } from "../language";
import { Button, CopyField } from "../ui/controls";
import { ask } from "../ui/dialog";

function audience({ spectators, openReplay, seat }: View): string {
  if (!spectators) {
    return t().replay.sharedWithPlayers;
  }
  if (openReplay || seat === undefined) {
    return t().replay.sharedWhole;
  }
  return t().replay.sharedWithoutCards;
}

export function Share({ view, address }: { view: View; address: string }) {
  const share = () =>
    ask(t().replay.shareThisPosition, () => (
      <>
        <CopyField label={t().replay.link} value={`${location.origin}/${address}`} />
        <p class="muted">{audience(view)}</p>
      </>
    ));
  return (
    <Button class="quiet" onClick={share}>
      {t().replay.share}
    </Button>
  );
}
