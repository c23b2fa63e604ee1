import { Code, ConnectError } from "@connectrpc/connect";
import { useEffect, useState } from "preact/hooks";
import { requestId } from "../api/attempts";
import { gameApi } from "../api/client";
import { heeding, retrying } from "../api/retry";
import { holdSeat } from "../api/seats";
import { useEngaged } from "../challenges/ready";
import type { Game } from "../games/game";
import { t } from "../language";
import { href, redirect } from "../router";
import { Pending } from "../ui/controls";
import { clockOf, CLOCKS } from "./clocks";
import { botOf, deckChooser, justCreated, optionValues, seatCountOf, type Setup, setupOf } from "./launch";

/** The id belongs to this entry of the tab's history: a reload is the same seek, another tab or visit a new one. */
function seekId(setup: Setup): string {
  const terms = JSON.stringify(setup);
  const earlier = history.state as { terms: string; id: string } | null;
  const id = earlier?.terms === terms ? earlier.id : requestId();
  history.replaceState({ terms, id }, "");
  return id;
}

async function seek(game: Game, left: AbortSignal) {
  const setup = setupOf(game);
  const fill = setup.fillAfter > 0 && { fillAfter: { seconds: BigInt(setup.fillAfter) }, fillBot: botOf(game, "seek") };
  const id = seekId(setup);
  const deck = (await retrying(() => deckChooser(game, id), left))(setup.deck);
  const terms = {
    kind: game.kind,
    seats: seatCountOf(game),
    options: optionValues(game),
    clock: clockOf(CLOCKS[setup.ratedClock]),
  };
  const request = { ...terms, deck, ...fill, requestId: id };
  return retrying(async (connected) => {
    for await (const found of heeding((signal) => gameApi.seek(request, { signal }), left)) {
      connected();
      if (found.gameId) return found;
    }
    throw new ConnectError("the lobby closed", Code.Unavailable);
  }, left);
}

export function SeekPage({ game }: { game: Game }) {
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    const left = new AbortController();
    seek(game, left.signal).then(
      ({ gameId, seat, token }) => {
        holdSeat({ gameId, seat, token, since: Date.now() });
        justCreated.add(gameId);
        redirect("game", gameId, seat);
      },
      (failure: unknown) => left.signal.aborted || setError(failure),
    );
    return () => left.abort();
  }, []);
  useEngaged(!error);
  if (error) return <Pending error={error} />;
  return (
    <section class="panel narrow centred">
      <game.Cover title={game.title} />
      <h1>{t().start.seekingAnOpponent}</h1>
      <p class="muted">{t().start.aboutSeeking}</p>
      <Pending />
      <a class="button" href={href("new", game.name)}>
        {t().common.neverMind}
      </a>
    </section>
  );
}
