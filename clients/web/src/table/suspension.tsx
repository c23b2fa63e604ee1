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
    seat === view.seat ? t().table.resumeOrForfeit(time) : t().table.whoForfeitsInTime(names.who(seat), time);
  return (
    <section class="prompt">
      <div>
        <p class="question">{t().table.theGameIsSuspended}</p>
        {!isAway && <p>{t().table.waitingForReturn(who)}</p>}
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
          {isAway ? t().table.resume : t().table.notReadyAfterAll}
        </Button>
      )}
    </section>
  );
}
