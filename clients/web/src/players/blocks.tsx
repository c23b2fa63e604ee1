import type { Profile } from "@pb/profile_service";
import { useState } from "preact/hooks";
import { challengeApi } from "../api/client";
import { player } from "../api/identity";
import { resending } from "../api/retry";
import { t } from "../language";
import { Button } from "../ui/controls";
import { useLoad, useTask } from "../ui/hooks";
import { PlayerLink } from "./link";

/** For a signed-in reader: on another's page the button that blocks them, and on their own those whom they block. */
export function Blocks({ profile: { playerId, name } }: { profile: Profile }) {
  const [changes, setChanges] = useState(0);
  const blocked = useLoad(() => challengeApi.listBlocks({}), [changes]).value?.players;
  const [busy, run] = useTask();
  if (!blocked) return null;
  if (playerId === player.value?.id) {
    if (blocked.length === 0) return null;
    return (
      <>
        <h2>{t().players.playersYouHaveBlocked}</h2>
        <div class="row">{blocked.map(PlayerLink)}</div>
      </>
    );
  }
  const isBlocked = blocked.some((other) => other.playerId === playerId);
  const toggle = async (left: AbortSignal) => {
    // The server drops one "@", and a name may begin with another.
    await resending((options) => challengeApi.setBlock({ name: `@${name}`, blocked: !isBlocked }, options), left);
    setChanges(changes + 1);
  };
  return (
    <div class="row small">
      <Button disabled={busy} onClick={() => run(toggle)}>
        {isBlocked ? t().players.unblock : t().players.block}
      </Button>
      <small role="status">{isBlocked ? t().players.isBlocked : t().players.aboutBlock}</small>
    </div>
  );
}
