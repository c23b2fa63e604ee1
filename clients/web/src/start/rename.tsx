import { useState } from "preact/hooks";
import { rename } from "../api/account";
import { explain } from "../api/errors";
import type { Player } from "../api/identity";
import { t } from "../language";
import { TextField } from "../ui/controls";
import { ask } from "../ui/dialog";
import { useTask } from "../ui/hooks";
import { LONGEST_NAME } from "./sign-in";

function RenameForm({ owner, done }: { owner: Player; done: () => void }) {
  const [name, setName] = useState(owner.name);
  const [error, setError] = useState<unknown>();
  const [busy, run] = useTask();
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        setError(undefined);
        run((left) => rename(owner, name.trim(), left).then(() => left.aborted || done(), setError));
      }}
    >
      <TextField label={t().start.newName} required maxLength={LONGEST_NAME} value={name} onInput={setName} />
      <p class="muted">{t().start.aboutRenaming}</p>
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

export const renameLabel = () => t().start.changeMyName;

export function askNewName(owner: Player): void {
  void ask(renameLabel(), (close) => <RenameForm owner={owner} done={close} />);
}
