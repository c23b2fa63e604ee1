import { useLayoutEffect } from "preact/hooks";
import { replaceKey } from "../api/account";
import { type Player, player, savedPlayer } from "../api/identity";
import { t } from "../language";
import { Button, CopyField } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { complain } from "../ui/notices";

function KeyField({ owner }: { owner: Player }) {
  const label = t().start.aboutKey;
  return <CopyField label={label} value={owner.key} />;
}

export function MyKey() {
  if (!player.value) return null;
  return (
    <details>
      <summary>{t().start.showMyKey}</summary>
      <KeyField owner={player.value} />
    </details>
  );
}

/** Stands above every page until the player has kept the key, so that no reload or stray click skips it. */
export function NewKey() {
  const owner = player.value?.keyIsNew ? player.value : undefined;
  useLayoutEffect(() => owner && scrollTo(0, 0), [owner?.key]);
  if (!owner) return null;
  const title = t().start.keepYourKey;
  return (
    <section class="panel stack new-key" aria-label={title}>
      <p role="alert">
        <b>{title}</b>
        <br />
        {t().start.aboutNewKey}
      </p>
      <KeyField owner={owner} />
      <Button class="primary" onClick={() => (savedPlayer.value = { ...owner, keyIsNew: false })}>
        {t().start.iHaveKeptIt}
      </Button>
    </section>
  );
}

export async function askReplaceKey(owner: Player): Promise<void> {
  const question = t().start.replaceYourKey;
  if (await confirmed(question, t().start.replaceMyKey)) await replaceKey(owner).catch(complain);
}
