import { href } from "../router";

/** A name that leads to its player's page. A guest and a built-in bot have none. */
export function PlayerLink({ playerId, name, class: style }: { playerId?: string; name: string; class?: string }) {
  return <bdi class={style}>{playerId ? <a href={href("player", playerId)}>{name}</a> : name}</bdi>;
}
