import type { View } from "@pb/game";
import { listOf, t } from "../language";
import { Button } from "../ui/controls";
import { Patience } from "./clock";
import type { Names } from "./names";

interface SuspensionProps {
  view: View;
  names: Names;
  /** Absent for one who does not play. */
  wish?: (suspension: boolean) => void;
}

export function Suspension({ view, names, wish }: SuspensionProps) {
  const away = view.seats.flatMap((info, seat) => (info.wantsSuspension ? [{ ...info, seat }] : []));
  const who = listOf(away.map(({ seat }) => names.who(seat)));
  const isAway = away.some(({ seat }) => seat === view.seat);
  const warning = (seat: number) => (time: string) =>
    seat === view.seat
      ? t(`Resume within ${time}, or you forfeit.`, `あと${time}以内に再開しないと負けになります。`)
      : t(`${names.who(seat)} forfeits in ${time}.`, `${names.who(seat)}はあと${time}で負けになります。`);
  return (
    <section class="prompt">
      <div>
        <p class="question">{t("The game is suspended.", "ゲームは中断中です。")}</p>
        {!isAway && <p>{t(`Waiting for ${who} to come back.`, `${who}の再開を待っています。`)}</p>}
        {away.map(
          ({ seat, deadline }) =>
            deadline && (
              <p>
                <Patience deadline={deadline} words={warning(seat)} />
              </p>
            ),
        )}
      </div>
      {wish && (
        <Button class={isAway ? "primary" : ""} onClick={() => wish(!isAway)}>
          {isAway ? t("Resume", "再開する") : t("Not ready after all", "再開を取り消す")}
        </Button>
      )}
    </section>
  );
}
