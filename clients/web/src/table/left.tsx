import { t } from "../language";
import { Button } from "../ui/controls";
import type { Pacer } from "./pacer";

/** For a player who has left a game that goes on without them. */
export function LeftSeat({ pacer }: { pacer: Pacer }) {
  return (
    <section class="prompt">
      <p role="status">
        {t(
          "You have left the game, and a bot plays your seat so that the others can finish. Whatever it scores, you come after all who stay.",
          "あなたは退席しました。ほかの人が最後まで遊べるよう、ボットが代わりに打ちます。その成績にかかわらず、順位は残った人より下になります。",
        )}
      </p>
      {pacer.running.value && (
        <Button class="primary" onClick={() => pacer.skipToEnd()}>
          {t("Skip to the result", "結果へ進む")}
        </Button>
      )}
    </section>
  );
}
