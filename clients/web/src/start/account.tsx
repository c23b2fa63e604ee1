import { Code } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import { playerApi } from "../api/client";
import { explain, hasCode } from "../api/errors";
import { type Player, player, refusedKey, savedPlayer } from "../api/identity";
import { t } from "../language";
import { Button, CopyField, Segments, TextField } from "../ui/controls";
import { ask, confirmed } from "../ui/dialog";
import { useTask } from "../ui/hooks";

async function register(name: string, secret: string): Promise<Player> {
  const { playerId, key } = await playerApi.register({ name, secret });
  return { id: playerId, name, key };
}

async function recognise(key: string): Promise<Player> {
  const { playerId, name } = await playerApi.getPlayer({}, { headers: { authorization: `Bearer ${key}` } });
  return { id: playerId, name, key };
}

function refusal(error: unknown): string {
  if (hasCode(error, Code.AlreadyExists)) return t("That name is taken.", "その名前はすでに使われています。");
  if (!hasCode(error, Code.PermissionDenied)) return explain(error);
  return t(
    "New players need this server’s secret: ask whoever runs it. You can play bots and friends without a name.",
    "このサーバーへの登録には合言葉が必要です。管理者に聞いてください。ボットや友だちとは名前なしで遊べます。",
  );
}

function SignIn({ done }: { done: () => void }) {
  const [hasKey, setHasKey] = useState(false);
  const [name, setName] = useState("");
  const [key, setKey] = useState("");
  const [secret, setSecret] = useState<string>();
  const [error, setError] = useState<unknown>();
  const [, run] = useTask();
  const submit = async () => {
    try {
      savedPlayer.value = await (hasKey ? recognise(key.trim()) : register(name.trim(), secret ?? ""));
      refusedKey.value = "";
      done();
    } catch (refused) {
      if (hasCode(refused, Code.PermissionDenied)) setSecret(secret ?? "");
      setError(refused);
    }
  };
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(submit);
      }}
    >
      {hasKey ? (
        <TextField label={t("Key", "キー")} type="password" required value={key} onInput={setKey} />
      ) : (
        <TextField label={t("Name", "名前")} required maxLength={40} value={name} onInput={setName} />
      )}
      {secret !== undefined && !hasKey && (
        <TextField label={t("The server’s secret", "合言葉")} type="password" value={secret} onInput={setSecret} />
      )}
      <Segments
        legend={t("Your decks and ratings are kept under your name.", "デッキとレーティングは名前ごとに保存されます。")}
        value={hasKey}
        onChange={setHasKey}
        options={[
          [false, t("I am new here", "はじめて")],
          [true, t("I have a key", "キーを持っている")],
        ]}
      />
      {error !== undefined && (
        <p class="problem" role="alert">
          {refusal(error)}
        </p>
      )}
      <button class="button primary">{t("Continue", "決定")}</button>
    </form>
  );
}

/** Asks a guest for a name. False if they would rather not. */
export async function signedIn(): Promise<boolean> {
  if (!player.peek()) await ask(t("Choose a name", "名前を決める"), (close) => <SignIn done={close} />);
  return player.peek() !== null;
}

async function signOut() {
  const question = t("Sign out? You need your key to come back.", "サインアウトしますか？戻るにはキーが必要です。");
  if (await confirmed(question, t("Sign out", "サインアウト"))) savedPlayer.value = null;
}

function showAccount({ name, key }: Player) {
  void ask(name, () => (
    <>
      <details>
        <summary>{t("Show my key", "キーを表示")}</summary>
        <CopyField
          label={t(
            "It signs you in elsewhere. Keep it secret.",
            "別の端末でのサインインに使います。人には教えないでください。",
          )}
          value={key}
        />
      </details>
      <Button onClick={signOut}>{t("Sign out", "サインアウト")}</Button>
    </>
  ));
}

export function AccountButton() {
  const current = player.value;
  return (
    <Button class="quiet account" onClick={() => (current ? showAccount(current) : signedIn())}>
      <bdi>{current?.name ?? t("Guest", "ゲスト")}</bdi>
    </Button>
  );
}
