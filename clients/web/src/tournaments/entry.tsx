import { EntrantStatus, type Tournament, TournamentStatus } from "@pb/tournament_service";
import { tournamentApi } from "../api/client";
import { player } from "../api/identity";
import { resending, retrying } from "../api/retry";
import { goToTable } from "../challenges/ready";
import { gameOfKind } from "../games";
import { t } from "../language";
import { signedIn } from "../start/account";
import { deckChooser, setupOf } from "../start/launch";
import { DeckSelect } from "../start/setup";
import { Button } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { useTask } from "../ui/hooks";
import { tell } from "../ui/notices";
import { gamesInPlay } from "./summons";
import { isIn, isOver } from "./words";

export interface ActionProps {
  tournament: Tournament;
  onChange: () => void;
}

export function enteredWords(): string {
  return t(
    "You have entered. Keep this site open: each of your games opens when it starts, and you forfeit those that you are away for.",
    "参加登録済みです。このサイトを開いたままにしてください。ゲームが始まると自動でテーブルに移ります。不在のままだと不戦敗になります。",
  );
}

function stateWords({ status, code, byCode }: Tournament, own: EntrantStatus | undefined): string | undefined {
  if (own === EntrantStatus.ENTERED) return enteredWords();
  if (own === EntrantStatus.INVITED) return t("You are invited.", "この大会に招待されています。");
  if (own === EntrantStatus.WITHDRAWN) return t("You have withdrawn.", "参加を辞退しました。");
  if (own === EntrantStatus.REMOVED)
    return t("The organiser has removed you.", "主催者によって参加を取り消されました。");
  if (status === TournamentStatus.WAITING && byCode && !code) {
    return t(
      "To enter, ask the organiser for the link or the code.",
      "参加するには、主催者からリンクかコードをもらってください。",
    );
  }
}

/** The reader's own part in a tournament: entering, their deck, their game in play, and withdrawing. */
export function Entry({ tournament, onChange }: ActionProps) {
  const [busy, run] = useTask();
  const { id, code, terms, standings } = tournament;
  const game = terms && gameOfKind(terms.kind);
  if (!game || isOver(tournament)) return null;
  const own = standings.find(({ playerId }) => playerId === player.value?.id);
  const isWaiting = tournament.status === TournamentStatus.WAITING;
  const hasEntered = own?.status === EntrantStatus.ENTERED;
  const mayEnter =
    own?.status === EntrantStatus.INVITED ||
    (isWaiting && (own ? own.status === EntrantStatus.WITHDRAWN : code !== ""));
  const mayChangeDeck = hasEntered && isWaiting && game.usesDecks;
  const inPlay = gamesInPlay.value.find(({ tournamentId }) => tournamentId === id);
  const words = stateWords(tournament, own?.status);

  const enter = async (left: AbortSignal) => {
    if (!(await signedIn())) return;
    const deck = (await retrying(() => deckChooser(game), left))(setupOf(game).deck);
    await resending((options) => tournamentApi.enterTournament({ tournament: code || id, deck }, options), left);
    if (hasEntered) tell(t("Your deck is changed.", "デッキを変更しました。"));
    onChange();
  };
  const withdraw = async (left: AbortSignal) => {
    const cost = isWaiting
      ? t("You can enter again until it starts.", "開始前なら、また参加できます。")
      : t(
          "You forfeit the games that have not begun, and cannot come back.",
          "まだ始まっていないゲームは不戦敗になり、復帰はできません。",
        );
    if (
      !(await confirmed(
        t("Withdraw from this tournament?", "この大会を辞退しますか？"),
        t("Withdraw", "辞退する"),
        cost,
      ))
    )
      return;
    await resending((options) => tournamentApi.withdrawEntrant({ tournament: id }, options), left);
    onChange();
  };
  if (!words && !mayEnter) return null;
  return (
    <section class="stack inset" aria-label={t("Your entry", "あなたの参加状況")}>
      {words && <p role="status">{words}</p>}
      <div class="row options">
        {game.usesDecks && (mayEnter || mayChangeDeck) && <DeckSelect game={game} field="deck" />}
        {(mayEnter || mayChangeDeck) && (
          <Button class={mayEnter ? "primary" : ""} disabled={busy} onClick={() => run(enter)}>
            {mayEnter ? t("Enter the tournament", "大会に参加する") : t("Change to this deck", "このデッキに変更")}
          </Button>
        )}
        {inPlay && (
          <Button class="primary" onClick={() => goToTable(inPlay)}>
            {t("Go to my game", "自分のゲームへ")}
          </Button>
        )}
        {own && isIn(own) && (
          <Button disabled={busy} onClick={() => run(withdraw)}>
            {t("Withdraw", "辞退する")}
          </Button>
        )}
      </div>
    </section>
  );
}
