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
      <TextField label={t("New name", "新しい名前")} required maxLength={LONGEST_NAME} value={name} onInput={setName} />
      <p class="muted">
        {t(
          "Your key, decks and ratings stay, and your past games show the new name. Anybody can then take the old one.",
          "キー・デッキ・レーティングはそのままで、過去のゲームも新しい名前で表示されます。今の名前は、ほかの人が使えるようになります。",
        )}
      </p>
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

export const renameLabel = () => t("Change my name", "名前を変える");

export function askNewName(owner: Player): void {
  void ask(renameLabel(), (close) => <RenameForm owner={owner} done={close} />);
}
