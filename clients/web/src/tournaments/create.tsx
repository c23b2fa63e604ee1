import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { TournamentFormat } from "@pb/tournament_service";
import { useState } from "preact/hooks";
import { withSameId } from "../api/attempts";
import { tournamentApi } from "../api/client";
import { explain } from "../api/errors";
import { resending } from "../api/retry";
import { games as hosted } from "../games";
import type { Game } from "../games/game";
import { t } from "../language";
import { href, redirect } from "../router";
import { signedIn } from "../start/account";
import { clockOf } from "../start/clocks";
import { botsOf, optionValues, seatCountOf } from "../start/launch";
import { OptionFields } from "../start/options";
import { atName } from "../start/rivals";
import { SeatCount } from "../start/setup";
import { levelName } from "../table/names";
import { Segments, TextField } from "../ui/controls";
import { useTask } from "../ui/hooks";
import { duplicateWarning, formatName } from "./words";

const LONGEST_TITLE = 100;

/** The numbers are as they were typed. */
const BLANK = {
  title: "",
  format: TournamentFormat.ROUND_ROBIN,
  rounds: "3",
  games: "",
  perDecision: "20",
  reserve: "120",
  wait: "30",
  duplicate: false,
  byCode: true,
  names: "",
  bots: [] as string[],
};

type Form = typeof BLANK;

async function create(game: Game, form: Form, left: AbortSignal): Promise<void> {
  const { title, format, duplicate, byCode } = form;
  const bots = botsOf(game, "bot").filter((bot) => form.bots.includes(bot));
  const players = [...form.names.split("\n").map(atName).filter(Boolean), ...bots];
  if (!byCode && players.length === 0) {
    throw new Error(
      t("Name the entrants, or let them come by a code.", "参加者を指名するか、コードで募集してください。"),
    );
  }
  if (!(await signedIn())) return;
  const table = { kind: game.kind, seats: seatCountOf(game), options: optionValues(game) };
  const terms = {
    ...{ ...table, title, format, duplicate },
    rounds: format === TournamentFormat.SWISS ? Number(form.rounds) : 0,
    games: Number(form.games),
    clock: clockOf([Number(form.perDecision), Number(form.reserve)]),
    wait: durationFromMs(Number(form.wait) * 1000),
  };
  const { tournament } = await withSameId(["tournament", table, form], (requestId) =>
    resending((options) => tournamentApi.createTournament({ terms, players, byCode, requestId }, options), left),
  );
  if (tournament && !left.aborted) redirect("tournament", tournament.id);
}

interface NumberFieldProps {
  label: string;
  value: string;
  onChange: (typed: string) => void;
  min: number;
  max: number;
  step?: number;
  /** What an empty field means. Without it the field is required. */
  placeholder?: string;
}

function NumberField({ label, onChange, ...rest }: NumberFieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        required={!rest.placeholder}
        {...rest}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

function BotBoxes({ game, value, onChange }: { game: Game; value: string[]; onChange: (bots: string[]) => void }) {
  const toggle = (bot: string) =>
    onChange(value.includes(bot) ? value.filter((other) => other !== bot) : [...value, bot]);
  return (
    <fieldset class="field">
      <legend>{t("Built-in bots that take part", "参加させる内蔵ボット")}</legend>
      <div class="segments">
        {botsOf(game, "bot").map((bot) => (
          <label>
            <input type="checkbox" checked={value.includes(bot)} onChange={() => toggle(bot)} />
            <span>{levelName(bot) ?? bot}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function CreatePage({ first }: { first: Game }) {
  const [kind, setKind] = useState(first.kind);
  const [form, setForm] = useState(BLANK);
  const [refusal, setRefusal] = useState<unknown>();
  const [busy, run] = useTask();
  const game = hosted.value.find((some) => some.kind === kind) ?? first;
  const bind = <Field extends keyof Form>(field: Field) => ({
    value: form[field],
    onChange: (value: Form[Field]) => setForm((last) => ({ ...last, [field]: value })),
  });
  return (
    <form
      class="panel reading stack"
      onSubmit={(event) => {
        event.preventDefault();
        setRefusal(undefined);
        run((left) => create(game, form, left).catch(setRefusal));
      }}
    >
      <a href={href("tournaments")}>← {t("Tournaments", "大会")}</a>
      <h1>{t("New tournament", "大会を開く")}</h1>
      <TextField
        label={t("Title (optional)", "大会名（任意）")}
        maxLength={LONGEST_TITLE}
        value={form.title}
        onInput={bind("title").onChange}
      />
      <Segments
        legend={t("Game", "ゲーム")}
        value={kind}
        onChange={setKind}
        options={hosted.value.map((some) => [some.kind, some.title] as const)}
      />
      <SeatCount game={game} legend={t("Players at a table", "1テーブルの人数")} />
      <OptionFields game={game} isSeek={false} />
      <Segments<TournamentFormat>
        legend={t("Format", "形式")}
        {...bind("format")}
        options={[TournamentFormat.ROUND_ROBIN, TournamentFormat.SWISS].map(
          (format) => [format, formatName(format)] as const,
        )}
      />
      <div class="row fill options">
        {form.format === TournamentFormat.SWISS && (
          <NumberField label={t("Rounds", "回戦数")} {...bind("rounds")} min={1} max={50} />
        )}
        <NumberField
          label={t("Games a pairing", "1組のゲーム数")}
          {...bind("games")}
          min={1}
          max={100_000}
          placeholder={String(seatCountOf(game))}
        />
      </div>
      <div class="row fill options">
        <NumberField
          label={t("Seconds a decision", "1手の時間（秒）")}
          {...bind("perDecision")}
          min={0.1}
          max={86_400}
          step={0.1}
        />
        <NumberField label={t("Seconds in reserve", "持ち時間（秒）")} {...bind("reserve")} min={0} max={86_400} />
        <NumberField
          label={t("Seconds to wait for the absent", "不在者を待つ時間（秒）")}
          {...bind("wait")}
          min={0}
          max={3600}
        />
      </div>
      <Segments<boolean>
        legend={t("Deals", "配札")}
        {...bind("duplicate")}
        options={[
          [false, t("All different", "毎回ちがう")],
          [true, t("Duplicate", "デュプリケート")],
        ]}
      />
      {form.duplicate && <p role="status">{duplicateWarning()}</p>}
      <Segments<boolean>
        legend={t("Who may enter", "参加できる人")}
        {...bind("byCode")}
        options={[
          [true, t("Anyone with the code", "コードを知っている人")],
          [false, t("Only those named", "指名した人だけ")],
        ]}
      />
      <label class="field">
        <span>{t("Players to invite, one a line", "招待するプレイヤー（1行に1人）")}</span>
        <textarea rows={3} value={form.names} onInput={(event) => bind("names").onChange(event.currentTarget.value)} />
      </label>
      <BotBoxes game={game} {...bind("bots")} />
      <p class="muted">
        {form.byCode
          ? t(
              "You get a code and a link to pass on. Play begins when you start it.",
              "参加用のコードとリンクが発行されます。開始するのはあなたです。",
            )
          : t(
              "Play begins when all have answered, or after the wait. To play, name yourself too.",
              "全員が返事をするか、待つ時間が過ぎると始まります。自分も出るなら、自分の名前も書いてください。",
            )}
      </p>
      {refusal !== undefined && (
        <p class="problem" role="alert">
          {explain(refusal)}
        </p>
      )}
      <button class="button primary big" aria-disabled={busy}>
        {t("Create the tournament", "この内容で開く")}
      </button>
    </form>
  );
}
