import type { View } from "@pb/game";
import { t } from "../language";
import { Button, CopyField } from "../ui/controls";
import { ask } from "../ui/dialog";

function audience({ spectators, openReplay, seat }: View): string {
  if (!spectators) {
    return t(
      "This game is closed to spectators, so only its players can open the link.",
      "このゲームは観戦できない設定のため、リンクを開けるのは対戦した人だけです。",
    );
  }
  if (openReplay || seat === undefined) {
    return t("Anybody who has the link sees this position.", "リンクを知っている人は、誰でもこの局面を見られます。");
  }
  return t(
    "Anybody who has the link sees this position, without your hidden cards.",
    "リンクを知っている人は、誰でもこの局面を見られます。あなたの手札は見えません。",
  );
}

export function Share({ view, address }: { view: View; address: string }) {
  const share = () =>
    ask(t("Share this position", "この局面を共有"), () => (
      <>
        <CopyField label={t("Link", "リンク")} value={`${location.origin}/${address}`} />
        <p class="muted">{audience(view)}</p>
      </>
    ));
  return (
    <Button class="quiet" onClick={share}>
      {t("Share", "共有")}
    </Button>
  );
}
