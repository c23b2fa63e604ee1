import type { GameKind } from "@pb/game";
import type { ComponentChildren } from "preact";
import { gameOfKind } from "../games";
import { t } from "../language";
import { Button } from "../ui/controls";
import { dismiss } from "./ready";

interface CardProps {
  kind: GameKind;
  heading: ComponentChildren;
  /** The id under which it is put away, if it may be. */
  id?: string;
  children?: ComponentChildren;
}

export function Card({ kind, heading, id, children }: CardProps) {
  return (
    <li class="panel stack">
      <p role="alert">
        <small>{gameOfKind(kind)?.title}</small>
        <b>{heading}</b>
      </p>
      {children}
      {id && (
        <Button class="quiet close" label={t().challenges.dismiss} onClick={() => dismiss(id)}>
          ✕
        </Button>
      )}
    </li>
  );
}
