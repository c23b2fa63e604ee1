import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { DuelActionSchema, type DuelCard, type DuelEvent, DuelVerb, type DuelView } from "@pb/duel";
import { CardDetail, CardFace, cardLabel, inspect } from "../../decks/card";
import { loadCatalogue } from "../../decks/catalogue";
import { t } from "../../language";
import { Piece } from "../../table/parts";
import { classes } from "../../ui/controls";
import { useLoad, useScoped } from "../../ui/hooks";
import type { TableProps } from "../game";
import { DuelCall } from "./calls";
import { type Choice, type Move, moveOf, Offers, subjectOf, subjectOfCard } from "./offers";
import { DuelPrompt } from "./prompt";
import { type DrawCard, Side } from "./side";

/** The card under the pointer or the keyboard's focus. */
const previewed = signal<DuelCard | undefined>(undefined);

export function Preview() {
  return (
    <aside class="panel preview" aria-hidden="true">
      {previewed.value ? (
        <CardDetail card={previewed.value} />
      ) : (
        <p class="muted">{t("Point at a card to read it.", "カードにカーソルを合わせると、内容が表示されます。")}</p>
      )}
    </aside>
  );
}

function fight(table: DuelView, event: DuelEvent["event"] | undefined): { attacker?: number; target?: number } {
  if (event?.case !== "attacked" && event?.case !== "battled") {
    return event?.case === "guarded"
      ? { attacker: table.attack?.attacker, target: event.value.handle }
      : (table.attack ?? {});
  }
  return { attacker: event.value.attacker?.handle, target: event.value.target?.handle };
}

export function DuelTable({ view, cue, names, near, legal, hint, send }: TableProps) {
  useLoad(loadCatalogue);
  const [picked, choose] = useScoped<Choice>(view.decision?.id, {});
  if (view.table.case !== "duel") return null;
  const table = view.table.value;
  const moves = legal.flatMap((action) => moveOf(action) ?? []);
  const choice = moves.length > 0 ? picked : {};
  const offers = new Offers(moves, choice, table.sides[near]?.sZone ?? []);
  const payment = offers.payment();
  const advice = moveOf(hint);
  const duelCue = cue?.case === "duel" ? cue.value : undefined;
  const { attacker, target } = fight(table, duelCue?.event);

  const draw: DrawCard = (card, place, from) => {
    const { handle, spun, sick, haste, faceDown, destroyed } = card;
    const isTarget = offers.attackOn(handle) !== undefined;
    const pays = payment?.sources.includes(card);
    // A search names cards of the deck by id, which their copies in the hand share.
    const isBystander = table.prompt?.verb === DuelVerb.SEARCH && table.sides[near]?.hand.includes(card);
    const hasMoves = !isBystander && offers.movesOf(card).length > 0;
    const advisedPlay = advice?.case === "play" && advice.value.cardId === card.cardId && advice.value;
    const onClick = () => {
      if (isTarget) choose({ ...choice, target: handle });
      else if (pays) choose(offers.toggled(handle));
      else if (hasMoves)
        choose(
          choice.place === place
            ? {}
            : { card, place, ...(advisedPlay && { onto: advisedPlay.onto, pay: advisedPlay.pay }) },
        );
      else inspect(card);
    };
    return (
      <Piece
        key={place}
        class={classes("duel-card", {
          ...{ spun, destroyed, "face-down": faceDown && card.cardId, target: isTarget },
          attacking: handle === attacker,
          aimed: handle === target,
        })}
        label={cardLabel(card)}
        offered={isTarget || (hasMoves && !choice.card)}
        selected={
          choice.place === place || choice.target === handle || payment?.play.pay.includes(handle) || card.chosen
        }
        hinted={
          (!isBystander && subjectOf(advice) === subjectOfCard(card)) ||
          (advice?.case === "attack" && advice.value.target === handle)
        }
        onClick={card.cardId || hasMoves || isTarget ? onClick : undefined}
        onPreview={() => card.cardId && (previewed.value = card)}
        {...{ place, from }}
      >
        <CardFace card={card} />
        {sick && !haste && <span class="state">{t("sick", "召喚酔い")}</span>}
      </Piece>
    );
  };

  const side = (seat: number) =>
    table.sides[seat] && <Side {...{ view, names, seat, draw }} side={table.sides[seat]} far={seat !== near} />;
  const { turn, turnSeat } = table;
  return (
    <>
      <div class="felt">
        {side(1 - near)}
        <div class="midline">
          <span>
            {turnSeat === undefined
              ? t("Set-up", "対戦準備")
              : t(`Turn ${turn} · ${names.who(turnSeat)}`, `ターン${turn}・${names.who(turnSeat)}`)}
          </span>
          {duelCue && <DuelCall cue={duelCue} names={names} />}
        </div>
        {side(near)}
      </div>
      {moves.length > 0 && (
        <DuelPrompt
          {...{ table, near, offers, advice, choose, draw }}
          send={(action: Move) => send({ case: "duel", value: create(DuelActionSchema, { action }) })}
        />
      )}
    </>
  );
}
