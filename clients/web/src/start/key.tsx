import { useLayoutEffect } from "preact/hooks";
import { replaceKey } from "../api/account";
import { type Player, player, savedPlayer } from "../api/identity";
import { t } from "../language";
import { Button, CopyField } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { complain } from "../ui/notices";

function KeyField({ owner }: { owner: Player }) {
  const label = t(
    "It signs you in elsewhere. Keep it secret.",
    "別の端末でのサインインに使います。人には教えないでください。",
  );
  return <CopyField label={label} value={owner.key} />;
}

export function MyKey() {
  if (!player.value) return null;
  return (
    <details>
      <summary>{t("Show my key", "キーを表示")}</summary>
      <KeyField owner={player.value} />
    </details>
  );
}

/** Stands above every page until the player has kept the key, so that no reload or stray click skips it. */
export function NewKey() {
  const owner = player.value?.keyIsNew ? player.value : undefined;
  useLayoutEffect(() => owner && scrollTo(0, 0), [owner?.key]);
  if (!owner) return null;
  const title = t("Keep your key", "キーを保管してください");
  return (
    <section class="panel stack new-key" aria-label={title}>
      <p role="alert">
        <b>{title}</b>
        <br />
        {t(
          "It is the only way back to your name, decks and ratings. Copy it to a safe place: nobody can recover it.",
          "名前・デッキ・レーティングに戻る唯一の方法です。なくすと復元できないので、安全な場所に控えてください。",
        )}
      </p>
      <KeyField owner={owner} />
      <Button class="primary" onClick={() => (savedPlayer.value = { ...owner, keyIsNew: false })}>
        {t("I have kept it", "保管しました")}
      </Button>
    </section>
  );
}

export async function askReplaceKey(owner: Player): Promise<void> {
  const question = t(
    "Replace your key? The old one stops working on every device.",
    "キーを作り直しますか？今のキーはどの端末でも使えなくなります。",
  );
  if (await confirmed(question, t("Replace my key", "キーを作り直す"))) await replaceKey(owner).catch(complain);
}
