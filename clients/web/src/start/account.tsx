import { bannedKey, type Player, player, savedPlayer } from "../api/identity";
import { t } from "../language";
import { href } from "../router";
import { Button } from "../ui/controls";
import { ask } from "../ui/dialog";
import { signInDialog } from "../ui/notices";
import { askReplaceKey, MyKey } from "./key";
import { askNewName, renameLabel } from "./rename";
import { SignIn } from "./sign-in";
import { askSignOut, leavesTraces, signOutLabel } from "./sign-out";

const nameTitle = () => t().start.chooseAName;

/** Asks a guest for a name. False if they would rather not. */
export async function signedIn(): Promise<boolean> {
  if (!player.peek()) await ask(nameTitle(), (close) => <SignIn done={close} />);
  return player.peek() !== null;
}

signInDialog.open = signedIn;

function showGuest() {
  void ask(nameTitle(), (close) => (
    <>
      <SignIn done={close} />
      {leavesTraces() && (
        <Button class="quiet" onClick={askSignOut}>
          {signOutLabel()}
        </Button>
      )}
    </>
  ));
}

function showAccount(owner: Player) {
  void ask(owner.name, (close) => (
    <>
      <a class="button" href={href("player", owner.id)} onClick={() => close()}>
        {t().start.myPage}
      </a>
      <MyKey />
      <Button onClick={() => askNewName(player.peek() ?? owner)}>{renameLabel()}</Button>
      <Button onClick={() => askReplaceKey(player.peek() ?? owner)}>{t().start.replaceMyKey}</Button>
      <Button onClick={askSignOut}>{signOutLabel()}</Button>
    </>
  ));
}

export function BanNotice() {
  if (savedPlayer.value?.key !== bannedKey.value) return null;
  const { name } = savedPlayer.value;
  return (
    <p class="panel narrow problem" role="alert">
      {t().start.banned(name)}
    </p>
  );
}

export function AccountButton() {
  const current = player.value;
  return (
    <Button class="quiet account" onClick={() => (current ? showAccount(current) : showGuest())}>
      <bdi>{current?.name ?? t().common.guest}</bdi>
    </Button>
  );
}
