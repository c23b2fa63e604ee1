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
  return player.value ? t().start.signOut : t().start.forgetMyGames;
}

function SignOut({ close }: { close: () => void }) {
  const [keeps, setKeeps] = useState(false);
  const count = guestSeats().length;
  return (
    <>
      <p>{player.value ? t().start.aboutSigningOut : t().start.aboutForgetting}</p>
      <MyKey />
      {awaitsNewKey() && <p class="problem">{t().start.newKeyNotArrived}</p>}
      {hasDrafts() && <p class="problem">{t().start.unsavedDecksAreLost}</p>}
      {player.value && count > 0 && (
        <>
          <p class="problem">{t().start.guestGamesAreLost(count)}</p>
          <label>
            <input type="checkbox" checked={keeps} onChange={() => setKeeps(!keeps)} /> {t().start.leaveGuestGames}
          </label>
        </>
      )}
      <div class="row end">
        <Button onClick={close}>{t().common.neverMind}</Button>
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
