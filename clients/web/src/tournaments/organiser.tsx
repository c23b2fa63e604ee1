import type { CallOptions } from "@connectrpc/connect";
import { TournamentStatus } from "@pb/tournament_service";
import { useState } from "preact/hooks";
import { tournamentApi } from "../api/client";
import { resending } from "../api/retry";
import { t } from "../language";
import { href } from "../router";
import { plainName } from "../table/names";
import { Button, CopyField, Select } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useTask } from "../ui/hooks";
import type { ActionProps } from "./entry";
import { isIn } from "./words";

export function Organiser({ tournament, onChange }: ActionProps) {
  const [picked, setPicked] = useState("");
  const [busy, run] = useTask();
  const { id, code, entrants, terms, standings } = tournament;
  const isWaiting = tournament.status === TournamentStatus.WAITING;
  const seats = terms?.seats ?? 0;
  // By name, so that the list holds still while the standings move.
  const removable = standings
    .filter(isIn)
    .map((entrant) => [entrant.builtIn ? entrant.name : `@${entrant.name}`, plainName(entrant)] as const)
    .sort((a, b) => a[1].localeCompare(b[1]));
  const [name, shownName] = removable.find(([some]) => some === picked) ?? [];

  const act = (call: (options: CallOptions) => Promise<unknown>, isSure?: () => Promise<boolean>) =>
    run(async (left) => {
      if (isSure && !(await isSure())) return;
      await resending(call, left);
      onChange();
    });
  const start = () => act((options) => tournamentApi.startTournament({ tournament: id }, options));
  const cancel = () =>
    act(
      (options) => tournamentApi.cancelTournament({ tournament: id }, options),
      () =>
        confirmed(
          t().tournaments.cancelThisTournament,
          t().tournaments.cancelTheTournament,
          t().tournaments.aboutCancelling,
        ),
    );
  const remove = () =>
    act(
      (options) => tournamentApi.withdrawEntrant({ tournament: id, name }, options),
      () => confirmed(t().tournaments.askRemove(shownName), t().tournaments.remove, t().tournaments.aboutRemoving),
    );
  return (
    <section class="stack inset" aria-label={t().tournaments.forTheOrganiser}>
      {isWaiting && code && (
        <div class="row fill">
          <CopyField label={t().tournaments.linkForEntrants} value={`${location.origin}/${href("enter", code)}`} />
          <CopyField label={t().tournaments.code} value={code} />
        </div>
      )}
      {removable.length > 0 && (
        <div class="copy">
          <Select
            legend={t().tournaments.removeAnEntrant}
            value={name ?? ""}
            onChange={setPicked}
            options={[["", t().tournaments.choose], ...removable]}
          />
          <Button disabled={busy || !name} onClick={remove}>
            {t().tournaments.remove}
          </Button>
        </div>
      )}
      <div class="row">
        {isWaiting && (
          <Button class="primary" disabled={busy || entrants < seats} onClick={start}>
            {t().tournaments.startNow}
          </Button>
        )}
        <Button disabled={busy} onClick={cancel}>
          {t().tournaments.cancelTheTournament}
        </Button>
        {isWaiting && entrants < seats && <small>{t().tournaments.fewestEntrants(seats)}</small>}
      </div>
    </section>
  );
}
