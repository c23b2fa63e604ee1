import { useState } from "preact/hooks";
import { register, signIn } from "../api/account";
import { explain, hasReason } from "../api/errors";
import { t } from "../language";
import { Segments, TextField } from "../ui/controls";
import { useTask } from "../ui/hooks";

export const LONGEST_NAME = 40;

/** A header cannot carry other letters, and the browser's refusal to send them would look like an outage. */
function keyFrom(typed: string): string {
  const key = typed.normalize("NFKC").trim();
  if (!/^[!-~]{1,200}$/.test(key)) throw new Error(t().reasons.UNKNOWN_KEY);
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
        <TextField label={t().start.key} type="password" required value={key} onInput={setKey} />
      ) : (
        <TextField label={t().start.name} required maxLength={LONGEST_NAME} value={name} onInput={setName} />
      )}
      {secret !== undefined && !hasKey && (
        <TextField label={t().start.theServerSecret} type="password" value={secret} onInput={setSecret} />
      )}
      <Segments
        legend={t().start.aboutName}
        value={hasKey}
        onChange={(has) => {
          setHasKey(has);
          setError(undefined);
        }}
        options={[
          [false, t().start.iAmNewHere],
          [true, t().start.iHaveAKey],
        ]}
      />
      {error !== undefined && (
        <p class="problem" role="alert">
          {explain(error)}
        </p>
      )}
      <button class="button primary" aria-disabled={busy}>
        {t().start.continue}
      </button>
    </form>
  );
}
