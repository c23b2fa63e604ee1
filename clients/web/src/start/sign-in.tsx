import { useState } from "preact/hooks";
import { register, signIn } from "../api/account";
import { explain, hasReason } from "../api/errors";
import { unknownKey } from "../api/refusals";
import { t } from "../language";
import { Segments, TextField } from "../ui/controls";
import { useTask } from "../ui/hooks";

export const LONGEST_NAME = 40;

/** A header cannot carry other letters, and the browser's refusal to send them would look like an outage. */
function keyFrom(typed: string): string {
  const key = typed.normalize("NFKC").trim();
  if (!/^[!-~]{1,200}$/.test(key)) throw new Error(unknownKey());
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
          {explain(error)}
        </p>
      )}
      <button class="button primary" aria-disabled={busy}>
        {t("Continue", "決定")}
      </button>
    </form>
  );
}
