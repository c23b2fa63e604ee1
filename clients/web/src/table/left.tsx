import { t } from "../language";
import { Button } from "../ui/controls";
import type { Pacer } from "./pacer";

/** For a player who has left a game that goes on without them. */
export function LeftSeat({ pacer }: { pacer: Pacer }) {
  return (
    <section class="prompt">
      <p role="status">{t().table.botStandsIn}</p>
      {pacer.running.value && (
        <Button class="primary" onClick={() => pacer.skipToEnd()}>
          {t().table.skipToTheResult}
        </Button>
      )}
    </section>
  );
}
