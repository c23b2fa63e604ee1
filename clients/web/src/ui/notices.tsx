import { signal } from "@preact/signals";
import { explain, wantsSignIn } from "../api/errors";
import { stalledCalls } from "../api/retry";
import { t } from "../language";

interface Notice {
  text: string;
  bad: boolean;
  error?: unknown;
}

const notice = signal<Notice | null>(null);

function show(shown: Notice): void {
  notice.value = shown;
  setTimeout(() => notice.peek() === shown && (notice.value = null), shown.bad ? 8000 : 3000);
}

export function tell(text: string, bad = false): void {
  show({ text, bad });
}

export function complain(error: unknown): void {
  show({ text: explain(error), bad: true, error });
}

/** The account's module fills this in, since its dialog is made of the controls that offer it. */
export const signInDialog: { open?: () => Promise<boolean> } = {};

export function SignInButton({ onSignedIn }: { onSignedIn?: () => void }) {
  const signIn = async () => {
    notice.value = null;
    if (await signInDialog.open?.()) onSignedIn?.();
  };
  return (
    <button type="button" class="button primary" onClick={() => void signIn()}>
      {t().common.signIn}
    </button>
  );
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {stalledCalls.value > 0 && <p class="notice stalled">{t().common.reconnecting}</p>}
      {notice.value && (
        <p class={notice.value.bad ? "notice bad" : "notice"}>
          {notice.value.text}
          {wantsSignIn(notice.value.error) && <SignInButton />}
        </p>
      )}
    </div>
  );
}
