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
    throw new Error(t().tournaments.noEntrants);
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
      <legend>{t().tournaments.builtInEntrants}</legend>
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
      <a href={href("tournaments")}>← {t().common.tournaments}</a>
      <h1>{t().tournaments.newTournament}</h1>
      <TextField
        label={t().tournaments.titleOptional}
        maxLength={LONGEST_TITLE}
        value={form.title}
        onInput={bind("title").onChange}
      />
      <Segments
        legend={t().common.game}
        value={kind}
        onChange={setKind}
        options={hosted.value.map((some) => [some.kind, some.title] as const)}
      />
      <SeatCount game={game} legend={t().tournaments.playersAtATable} />
      <OptionFields game={game} isSeek={false} />
      <Segments<TournamentFormat>
        legend={t().common.format}
        {...bind("format")}
        options={[TournamentFormat.ROUND_ROBIN, TournamentFormat.SWISS].map(
          (format) => [format, formatName(format)] as const,
        )}
      />
      <div class="row fill options">
        {form.format === TournamentFormat.SWISS && (
          <NumberField label={t().tournaments.roundsField} {...bind("rounds")} min={1} max={50} />
        )}
        <NumberField
          label={t().tournaments.gamesField}
          {...bind("games")}
          min={1}
          max={100_000}
          placeholder={String(seatCountOf(game))}
        />
      </div>
      <div class="row fill options">
        <NumberField
          label={t().tournaments.secondsADecision}
          {...bind("perDecision")}
          min={0.1}
          max={86_400}
          step={0.1}
        />
        <NumberField label={t().tournaments.secondsInReserve} {...bind("reserve")} min={0} max={86_400} />
        <NumberField label={t().tournaments.secondsForTheAbsent} {...bind("wait")} min={0} max={3600} />
      </div>
      <Segments<boolean>
        legend={t().tournaments.deals}
        {...bind("duplicate")}
        options={[
          [false, t().tournaments.allDifferent],
          [true, t().tournaments.duplicate],
        ]}
      />
      {form.duplicate && <p role="status">{duplicateWarning()}</p>}
      <Segments<boolean>
        legend={t().tournaments.whoMayEnter}
        {...bind("byCode")}
        options={[
          [true, t().tournaments.anyoneWithTheCode],
          [false, t().tournaments.onlyThoseNamed],
        ]}
      />
      <label class="field">
        <span>{t().tournaments.playersToInvite}</span>
        <textarea rows={3} value={form.names} onInput={(event) => bind("names").onChange(event.currentTarget.value)} />
      </label>
      <BotBoxes game={game} {...bind("bots")} />
      <p class="muted">{form.byCode ? t().tournaments.aboutOpenEntry : t().tournaments.aboutNamedEntry}</p>
      {refusal !== undefined && (
        <p class="problem" role="alert">
          {explain(refusal)}
        </p>
      )}
      <button class="button primary big" aria-disabled={busy}>
        {t().tournaments.createTheTournament}
      </button>
    </form>
  );
}
