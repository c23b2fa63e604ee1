import type { SeatInfo } from "@pb/game";
import { t } from "../language";

export const LEVELS = ["easy", "normal", "hard"] as const;

export function levelName(bot: string): string | undefined {
  const levels = t().table.levels;
  return levels[LEVELS.findIndex((level) => level === bot)];
}

type Occupant = Pick<SeatInfo, "name" | "builtIn"> & { invited?: boolean };

export function plainName({ name, builtIn, invited }: Occupant): string {
  const level = builtIn && levelName(name);
  if (level) return t().table.levelBot(level);
  if (invited) return t().common.aFriend;
  return name || t().common.guest;
}

/** What to call each seat, for one viewer. */
export class Names {
  constructor(
    readonly seats: SeatInfo[],
    readonly you: number | undefined,
  ) {}

  /** As in the server's sentences, and the same for every other viewer. Seats of one name get their numbers, from 1. */
  who(seat: number): string {
    if (seat === this.you) return t().table.you;
    const names = this.seats.map(plainName);
    const name = names[seat] ?? "";
    return names.filter((other) => other === name).length > 1 ? `${name}#${seat + 1}` : name;
  }

  /** The player whose page the seat's name leads to, if any. */
  playerId(seat: number): string | undefined {
    return seat === this.you ? undefined : this.seats[seat]?.playerId;
  }

  whose(seat: number): string {
    return seat === this.you ? t().table.your : t().table.whose(this.who(seat));
  }
}
