import type { View } from "@pb/game";
import { useEffect } from "preact/hooks";
import { gameApi } from "../api/client";
import { resending } from "../api/retry";
import type { HeldSeat } from "../api/seats";
import { attend, leaveUnattended } from "../challenges/hosting";
import { useEngaged } from "../challenges/ready";
import { TableTerms } from "../challenges/table-terms";
import type { Game } from "../games/game";
import { t } from "../language";
import { href, route } from "../router";
import { Button, CopyField, DeadEnd } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { Names } from "./names";

/** A game whose cards are not dealt, because an invite is still unused. */
export function Lobby({ game, view, held }: { game: Game; view: View; held: HeldSeat | undefined }) {
  const [, run] = useTask();
  useEngaged(held !== undefined && !view.result);
  useEffect(() => {
    attend(view.gameId);
    return () => {
      if (held && route.peek()[1] !== view.gameId) leaveUnattended(held);
    };
  }, []);
  if (view.result) return <DeadEnd>{t().table.theGameWasCancelled}</DeadEnd>;
  const cancel = (left: AbortSignal) =>
    resending((options) => gameApi.cancelGame({ gameId: view.gameId, token: held?.token }, options), left);
  const names = new Names(view.seats, view.seat);
  return (
    <section class="panel narrow stack">
      <game.Cover title={game.title} />
      <h1>{t().table.waitingForPlayers}</h1>
      <p class="muted">{t().table.aboutInvites}</p>
      {held && <TableTerms game={game} view={view} seat={held.seat} />}
      {view.seats.map(({ invited }, seat) => {
        const invite = invited && held?.invites?.[seat];
        const label = t().table.seat(seat + 1);
        return invite ? (
          <CopyField
            label={label + t().table.sendThisLink}
            value={location.origin + "/" + href("join", game.name, invite)}
          />
        ) : (
          <p>{label + (invited ? t().table.notHereYet : names.who(seat))}</p>
        );
      })}
      {held && <Button onClick={() => run(cancel)}>{t().table.cancelTheGame}</Button>}
    </section>
  );
}
