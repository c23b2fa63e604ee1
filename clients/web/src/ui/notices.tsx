import { signal } from "@preact/signals";
import { explain } from "../api/errors";
import { stalledCalls } from "../api/retry";
import { t } from "../language";

const notice = signal<{ text: string; bad: boolean } | null>(null);

export function tell(text: string, bad = false): void {
  const shown = (notice.value = { text, bad });
  setTimeout(() => notice.peek() === shown && (notice.value = null), bad ? 8000 : 3000);
}

export function complain(error: unknown): void {
  tell(explain(error), true);
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {stalledCalls.value > 0 && <p class="notice stalled">{t("Reconnecting…", "再接続しています…")}</p>}
      {notice.value && <p class={notice.value.bad ? "notice bad" : "notice"}>{notice.value.text}</p>}
    </div>
  );
}
