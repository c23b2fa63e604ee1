import { type DuelCard, type DuelEvent, DuelTurnPhase } from "@pb/duel";
import { CardFace, CardText } from "../../decks/card";
import { t } from "../../language";
import type { Names } from "../../table/names";
import { Call } from "../../table/parts";
import { phaseName, throwName } from "./words";

function Spotlight({ card }: { card: DuelCard | undefined }) {
  if (!card) return null;
  return (
    <Call tone="spotlight">
      <div class="duel-card">
        <CardFace card={card} />
      </div>
      <CardText card={card} />
    </Call>
  );
}

/** What is called or held up as an event is acted out. */
export function DuelCall({ cue: { seat = 0, event }, names }: { cue: DuelEvent; names: Names }) {
  switch (event.case) {
    case "phaseBegan":
      if (event.value.phase !== DuelTurnPhase.START) {
        const draws = event.value.phase === DuelTurnPhase.PREPARATION && event.value.turn > 1;
        return <Call tone="minor">{phaseName(event.value.phase) + (draws ? t().duel.drawTime : "")}</Call>;
      }
      return (
        <Call>
          {phaseName(event.value.phase)}
          <small>{t().duel.whoseTurn(names.whose(seat))}</small>
        </Call>
      );
    case "firstEnergyOpened":
      return (
        <Call>
          <span lang="ja">
            ファーストエナジー、
            <wbr />
            オープン！
          </span>
          <small>{t().duel.firstEnergyOpen}</small>
        </Call>
      );
    case "throwsShown": {
      const { throws, winner } = event.value;
      return (
        <Call>
          {winner === undefined ? t().duel.aTie : t().duel.whoWonTheThrow(names.who(winner))}
          <small>{throws.map((janken, at) => `${names.who(at)}: ${throwName(janken)}`).join(" · ")}</small>
        </Call>
      );
    }
    case "summoned":
    case "tacticsPlayed":
    case "abilityBegan":
      return <Spotlight card={event.value.card} />;
    case "attacked":
      return <Call tone="minor no">{t().duel.attack}</Call>;
    case "guarded":
      return <Call tone="minor">{t().duel.guard}</Call>;
    case "battled":
      return <Call tone="minor">{`${event.value.attacker?.power} ${t().duel.vs} ${event.value.target?.power}`}</Call>;
    default:
      return null;
  }
}
