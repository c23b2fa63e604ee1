import { useState } from "preact/hooks";
import { allPages, gameApi } from "../api/client";
import { hasReason } from "../api/errors";
import { ownSeat } from "../api/own-seat";
import { gameOfKind } from "../games";
import type { Step } from "../games/game";
import { language, t } from "../language";
import type { Access } from "../table/follow";
import { DeadEnd, Pending } from "../ui/controls";
import { useLoad } from "../ui/hooks";
import { tell } from "../ui/notices";
import { type Place, Replay } from "./replay";

async function stepsOf(access: Access, seat: number | undefined): Promise<Step[]> {
  const pages = await allPages((pageToken) => gameApi.getReplay({ ...access, seat, pageToken }));
  const steps = pages.flatMap((page) => page.steps);
  return steps.flatMap(({ events, view }) => (view?.table.case ? [{ events, view }] : []));
}

/** An address may name any side. The server says whether this reader may see it; if not, they get their own. */
async function open(gameId: string, { side, version }: Place) {
  const held = await ownSeat(gameId, side);
  const access = { gameId, token: held?.token ?? "" };
  const steps = await stepsOf(access, side).catch((error: unknown) => {
    if (!hasReason(error, "REPLAY_NOT_OPEN") && !hasReason(error, "BAD_REQUEST")) throw error;
    return stepsOf(access, undefined);
  });
  const isRefused = side !== undefined && steps[0] !== undefined && steps[0].view.seat !== side;
  return { access, steps, version, you: held?.seat, isRefused };
}

export function ReplayPage({ gameId, ...first }: Place & { gameId: string }) {
  const [place, setPlace] = useState<Place>(first);
  const { value, error } = useLoad(async () => {
    const opened = await open(gameId, place);
    if (opened.isRefused) {
      tell(t().replay.sideRefused);
    }
    return opened;
  }, [place, language.value]);
  if (!value) return <Pending error={error} />;
  const view = value.steps[0]?.view;
  const game = view && gameOfKind(view.kind);
  if (!game) return <DeadEnd>{t().replay.nothingToReplay}</DeadEnd>;
  return <Replay key={view.seat} game={game} onSide={setPlace} {...value} />;
}
