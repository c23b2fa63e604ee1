import { EndReason, type View } from "@pb/game";
import { explain } from "../api/errors";
import { t } from "../language";
import { Button, classes } from "../ui/controls";
import { lossOf, points, type Review } from "./review";

interface ChartProps {
  review: Review;
  /** The game's last view. */
  end: View;
  /** The step that shows a version. */
  indexOf: (version: number) => number;
  at: number;
  onPick: (index: number) => void;
}

/** The side's share of first place, unless the game was stopped. */
function finalShare({ result, seat = 0 }: View): number | undefined {
  if (!result || result.reason === EndReason.ABANDONED) return undefined;
  return result.places[seat] === 1 ? 1 / result.places.filter((place) => place === 1).length : 0;
}

function caption({ error, progress, mistakes }: Review): string {
  if (error) return explain(error);
  if (progress < 1) return t().replay.reviewing(points(progress));
  if (mistakes.length > 0) return t().replay.theseDecisionsCostMost;
  return t().replay.noMistakes;
}

/** The side's chances of winning after each of its decisions, and the decisions that cost most. */
export function Chart({ review, end, indexOf, at, onPick }: ChartProps) {
  const last = indexOf(end.version);
  const x = (index: number) => (100 * index) / Math.max(last, 1);
  const y = (chance = 0) => 100 - 100 * chance;
  const line = review.decisions.map(({ version, estimate }) => [x(indexOf(version)), y(estimate?.playedChance)]);
  const share = review.progress === 1 ? finalShare(end) : undefined;
  if (share !== undefined) line.push([100, y(share)]);
  const pick = ({ clientX, currentTarget }: MouseEvent & { currentTarget: Element }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.round(((clientX - left) / width) * last));
  };
  return (
    <div class="review" aria-busy={review.progress < 1 && !review.error}>
      <small class="muted" aria-hidden="true">
        {t().replay.winChance}
      </small>
      <div class="chart" role="img" aria-label={t().replay.estimatedChanceOfWinning} onClick={pick}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path class="half" d="M0 50H100" />
          {line.length > 0 && <path class="area" d={`M${line[0]?.[0]} 100L${line.join("L")}V100Z`} />}
          <polyline points={line.join(" ")} />
          <path class="now" d={`M${x(at)} 0V100`} />
          {review.mistakes.map(({ version, estimate }) => (
            <path class="loss" d={`M${x(indexOf(version))} ${y(estimate?.bestChance)}V${y(estimate?.playedChance)}`} />
          ))}
        </svg>
      </div>
      <div class="row small">
        <span class={classes("muted", { marks: review.progress === 1 && review.mistakes.length > 0 })}>
          {caption(review)}
        </span>
        {review.mistakes.map((mistake) => {
          const [step, loss] = [indexOf(mistake.version), lossOf(mistake)];
          return (
            <Button class={classes("mistake", { shown: step === at })} onClick={() => onPick(step)}>
              {t().replay.mistake(step, loss)}
            </Button>
          );
        })}
      </div>
    </div>
  );
}
