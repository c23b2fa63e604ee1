import { useState } from "preact/hooks";
import { awaitsNewKey, signOut } from "../api/account";
import { player, savedPlayer } from "../api/identity";
import { cancelTokens, guestSeats, heldSeats } from "../api/seats";
import { drafts } from "../decks/draft";
import { t } from "../language";
import { Button } from "../ui/controls";
import { ask } from "../ui/dialog";
import { MyKey } from "./key";

const hasDrafts = () => Object.values(drafts.value).some(Boolean);

/** Whether a guest would leave anything to the browser's next user. */
export function leavesTraces(): boolean {
  return savedPlayer.value !== null || heldSeats.value.length + cancelTokens.value.length > 0 || hasDrafts();
}

export function signOutLabel(): string {
  return player.value ? t("Sign out", "サインアウト") : t("Forget my games", "ゲームの記録を消す");
}

function SignOut({ close }: { close: () => void }) {
  const [keeps, setKeeps] = useState(false);
  const count = guestSeats().length;
  return (
    <>
      <p>
        {player.value
          ? t(
              "This browser forgets your key and your games, in every tab. You need your key to come back. A rated game that you leave waiting is forfeited.",
              "このブラウザのすべてのタブから、キーとゲームの記録を消します。戻るにはキーが必要です。対戦中のレート戦は、放置すると負けになります。",
            )
          : t(
              "This browser forgets your games, in every tab. A guest cannot return to them.",
              "このブラウザのすべてのタブから、ゲームの記録を消します。ゲストのゲームには二度と戻れません。",
            )}
      </p>
      <MyKey />
      {awaitsNewKey() && (
        <p class="problem">
          {t(
            "Your new key has not arrived yet. If you leave now, you may lose your name.",
            "新しいキーがまだ届いていません。今やめると、この名前に戻れなくなるおそれがあります。",
          )}
        </p>
      )}
      {hasDrafts() && (
        <p class="problem">{t("Unsaved changes to decks are thrown away.", "デッキの未保存の変更は破棄されます。")}</p>
      )}
      {player.value && count > 0 && (
        <>
          <p class="problem">
            {t(
              `Your key does not bring back the ${count === 1 ? "game" : `${count} games`} begun here as a guest.`,
              `ゲストとして始めたゲーム（${count}件）は、キーがあっても戻せません。`,
            )}
          </p>
          <label>
            <input type="checkbox" checked={keeps} onChange={() => setKeeps(!keeps)} />{" "}
            {t("Leave guest games for whoever uses this browser next", "ゲストのゲームを残す（次に使う人も遊べます）")}
          </label>
        </>
      )}
      <div class="row end">
        <Button onClick={close}>{t("Never mind", "やっぱりやめる")}</Button>
        <Button class="danger" onClick={() => signOut(keeps)}>
          {signOutLabel()}
        </Button>
      </div>
    </>
  );
}

export function askSignOut(): void {
  void ask(signOutLabel(), (close) => <SignOut close={close} />);
}
