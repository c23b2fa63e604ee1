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
          t("Cancel this tournament?", "この大会を中止しますか？"),
          t("Cancel the tournament", "大会を中止する"),
          t(
            "The games in play end, and do not count. It cannot be started again.",
            "対戦中のゲームは打ち切られ、成績に入りません。再開はできません。",
          ),
        ),
    );
  const remove = () =>
    act(
      (options) => tournamentApi.withdrawEntrant({ tournament: id, name }, options),
      () =>
        confirmed(
          t(`Remove ${shownName}?`, `${shownName}の参加を取り消しますか？`),
          t("Remove", "取り消す"),
          t(
            "They cannot enter again. After the start, they forfeit the games that have not begun.",
            "再参加はできません。開始後なら、まだ始まっていないゲームは不戦敗になります。",
          ),
        ),
    );
  return (
    <section class="stack inset" aria-label={t("For the organiser", "主催者用")}>
      {isWaiting && code && (
        <div class="row fill">
          <CopyField
            label={t("Link for entrants", "参加用のリンク")}
            value={`${location.origin}/${href("enter", code)}`}
          />
          <CopyField label={t("Code", "コード")} value={code} />
        </div>
      )}
      {removable.length > 0 && (
        <div class="copy">
          <Select
            legend={t("Remove an entrant", "参加の取り消し")}
            value={name ?? ""}
            onChange={setPicked}
            options={[["", t("Choose…", "選んでください")], ...removable]}
          />
          <Button disabled={busy || !name} onClick={remove}>
            {t("Remove", "取り消す")}
          </Button>
        </div>
      )}
      <div class="row">
        {isWaiting && (
          <Button class="primary" disabled={busy || entrants < seats} onClick={start}>
            {t("Start now", "開始する")}
          </Button>
        )}
        <Button disabled={busy} onClick={cancel}>
          {t("Cancel the tournament", "大会を中止する")}
        </Button>
        {isWaiting && entrants < seats && (
          <small>{t(`It takes at least ${seats} entrants.`, `開始には${seats}人以上の参加者が必要です。`)}</small>
        )}
      </div>
    </section>
  );
}
