import { Code, ConnectError } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import { register, signIn } from "../api/account";
import { explain, hasCode, hasReason } from "../api/errors";
import { t } from "../language";
import { Segments, TextField } from "../ui/controls";
import { useTask } from "../ui/hooks";

export const LONGEST_NAME = 40;

export function refusal(error: unknown): string {
  if (hasCode(error, Code.AlreadyExists)) {
    return t(
      "That name is taken, or could be mistaken for another player, a built-in bot or a guest. Choose another.",
      "その名前はすでに使われているか、ほかのプレイヤー・内蔵ボット・ゲストと紛らわしいため、使えません。",
    );
  }
  if (hasReason(error, "BANNED")) {
    return t(
      "The operator of this server has banned that key’s player.",
      "このキーのプレイヤーは、サーバーの管理者によって利用を停止されています。",
    );
  }
  if (hasCode(error, Code.Unauthenticated)) {
    return t("This server does not know that key.", "このサーバーでは使えないキーです。");
  }
  if (!hasCode(error, Code.PermissionDenied)) return explain(error);
  return t(
    "New players need this server’s secret: ask whoever runs it. You can play bots and friends without a name.",
    "このサーバーへの登録には合言葉が必要です。管理者に聞いてください。ボットや友だちとは名前なしで遊べます。",
  );
}

/** A header cannot carry other letters, and the browser's refusal to send them would look like an outage. */
function keyFrom(typed: string): string {
  const key = typed.normalize("NFKC").trim();
  if (!/^[!-~]{1,200}$/.test(key)) throw new ConnectError("not a key", Code.Unauthenticated);
  return key;
}

export function SignIn({ done }: { done: () => void }) {
  const [hasKey, setHasKey] = useState(false);
  const [name, setName] = useState("");
  const [key, setKey] = useState("");
  const [secret, setSecret] = useState<string>();
  const [error, setError] = useState<unknown>();
  const [busy, run] = useTask();
  const submit = async (left: AbortSignal) => {
    setError(undefined);
    try {
      await (hasKey ? signIn(keyFrom(key), left) : register(name.trim(), secret ?? "", left));
      if (!left.aborted) done();
    } catch (refused) {
      if (hasReason(refused, "REGISTRATION_CLOSED")) setSecret(secret ?? "");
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
        <TextField label={t("Name", "名前")} required maxLength={LONGEST_NAME} value={name} onInput={setName} />
      )}
      {secret !== undefined && !hasKey && (
        <TextField label={t("The server’s secret", "合言葉")} type="password" value={secret} onInput={setSecret} />
      )}
      <Segments
        legend={t("Your decks and ratings are kept under your name.", "デッキとレーティングは名前ごとに保存されます。")}
        value={hasKey}
        onChange={(has) => {
          setHasKey(has);
          setError(undefined);
        }}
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
      <button class="button primary" aria-disabled={busy}>
        {t("Continue", "決定")}
      </button>
    </form>
  );
}
