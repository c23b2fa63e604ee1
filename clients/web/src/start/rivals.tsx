import type { Profile } from "@pb/profile_service";
import { useId, useState } from "preact/hooks";
import { profileApi } from "../api/client";
import { hasReason } from "../api/errors";
import { sleep } from "../api/retry";
import { clockFor } from "../challenges/terms";
import type { Game } from "../games/game";
import { t } from "../language";
import { PlayerLink } from "../players/link";
import { OfferWords, OnlineBadge } from "../players/offer";
import { BotBadge, TextField } from "../ui/controls";
import { useLoad, useRefreshes } from "../ui/hooks";
import { usePages } from "../ui/pages";
import { CLOCKS } from "./clocks";
import { type Mode, seatCountOf } from "./launch";

function RatingBadge({ game, profile }: { game: Game; profile: Profile }) {
  const mean = profile.ratings.find(({ kind }) => kind === game.kind)?.rating?.mean.toFixed(1);
  return <span class="badge">{mean ? t().start.rating(mean) : t().start.noRatingYet}</span>;
}

interface OnlineBotsProps {
  game: Game;
  picked: Profile | undefined;
  onPick: (bot: Profile) => void;
}

export function OnlineBots({ game, picked, onPick }: OnlineBotsProps) {
  const group = useId();
  const { pages = [], more } = usePages((pageToken) => profileApi.listBots({ kind: game.kind, pageToken }));
  const bots = pages.flatMap((page) => page.bots).filter(({ builtIn }) => !builtIn);
  if (bots.length === 0) return null;
  return (
    <fieldset class="field">
      <legend>{t().start.orAnOnlineBot}</legend>
      <div class="online-bots">
        {bots.map((bot) => (
          <label>
            <input type="radio" name={group} checked={bot.playerId === picked?.playerId} onChange={() => onPick(bot)} />
            <span class="rival">
              <span>
                <b>
                  <bdi>{bot.name}</bdi>
                </b>{" "}
                <RatingBadge game={game} profile={bot} />
              </span>
              <OfferWords offer={bot.offer} />
            </span>
          </label>
        ))}
        {more}
      </div>
    </fieldset>
  );
}

/** It may be typed before a name, and a name may itself begin with one. */
const AT = /^[@＠]/;

/** A typed name as the server takes it, or nothing if the field is empty. */
export function atName(typed: string): string {
  const name = typed.trim().replace(AT, "");
  return name && `@${name}`;
}

const TYPING_MS = 300;

/** The players behind typed names: null for a name that nobody has, and nothing while it is not known. */
function useProfiles(typed: string[]): (Profile | null | undefined)[] {
  const names = typed.map(atName);
  const lookUp = (name: string) =>
    profileApi.getProfile({ player: { case: "name", value: name } }).then(
      ({ profile }) => [name, profile] as const,
      (error: unknown) => [name, hasReason(error, "NO_SUCH_PLAYER") ? null : undefined] as const,
    );
  const { value: found } = useLoad(
    async (left) => {
      await sleep(TYPING_MS);
      return new Map(left.aborted ? [] : await Promise.all(names.filter(Boolean).map(lookUp)));
    },
    [names.join("\n"), useRefreshes()],
  );
  return names.map((name) => found?.get(name));
}

/** Whom the set-up challenges, if anybody, and the terms that follow from what they take. */
export function useRivals(game: Game, mode: Mode, firstName: string) {
  const [onlineBot, setOnlineBot] = useState<Profile>();
  const [typed, setTyped] = useState([AT.test(firstName) ? `@${firstName}` : firstName]);
  const [wantsRated, setRated] = useState(false);
  const fields = Array.from({ length: mode === "name" ? seatCountOf(game) - 1 : 0 }, (_, at) => typed[at] ?? "");
  const found = useProfiles(fields);
  const bot = mode === "bot" ? onlineBot : undefined;
  const profiles = bot ? [bot] : found;
  const offers = profiles.flatMap((profile) => profile?.offer ?? []);
  const ratedOnly = offers.find((offer) => offer.rated !== undefined)?.rated;
  const isChallenge = mode === "name" || bot !== undefined;
  return {
    ...{ bot, setOnlineBot, fields, setTyped, profiles, isChallenge, setRated },
    names: bot ? [`@${bot.name}`] : fields.map(atName).filter(Boolean),
    rated: isChallenge && (ratedOnly ?? wantsRated),
    ratedChoices: ratedOnly === undefined ? [false, true] : [ratedOnly],
    ownClock: offers.map((offer) => clockFor(offer, CLOCKS[1])).find(Boolean),
  };
}

interface NameFieldsProps {
  game: Game;
  /** One for each other seat. */
  names: string[];
  profiles: (Profile | null | undefined)[];
  onChange: (names: string[]) => void;
}

export function NameFields({ game, names, profiles, onChange }: NameFieldsProps) {
  const label = (at: number) => (at === 0 ? t().start.opponentName : t().start.opponentOrBot(at + 1));
  // The next field appears when the last is filled in.
  const count = Math.min(names.length, names.findLastIndex(atName) + 2);
  return (
    <>
      {names.slice(0, count).map((name, at) => {
        const profile = profiles[at];
        return (
          <div>
            <TextField label={label(at)} value={name} onInput={(typed) => onChange(names.with(at, typed))} />
            <p class="rival" role="status">
              {profile === null && <span class="problem">{t().start.nobodyHasThatName}</span>}
              {profile && (
                <span>
                  <PlayerLink playerId={profile.playerId} name={profile.name} />{" "}
                  {profile.bot && <BotBadge builtIn={false} />} <OnlineBadge online={profile.online} />{" "}
                  <RatingBadge game={game} profile={profile} />
                </span>
              )}
              <OfferWords offer={profile?.offer} />
            </p>
          </div>
        );
      })}
    </>
  );
}
