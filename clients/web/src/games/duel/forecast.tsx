import { type Forecast, Risk } from "@pb/game";
import { t } from "../../language";
import { classes } from "../../ui/controls";

/** What the server says that a move would lead to. `answer` names the move, where several are offered. */
export function Outlook({ forecast, answer }: { forecast: Forecast | undefined; answer?: string }) {
  if (!forecast) return null;
  const { text, risk } = forecast;
  return (
    <p class={classes("forecast", { harm: risk === Risk.HARM, loss: risk === Risk.LOSS })} role="alert">
      {answer ? t().duel.forecastOf(answer, text) : text}
    </p>
  );
}

/** The button of a move that loses is never the gold one, and says so. */
export function warned(label: string, primary: boolean, forecast: Forecast | undefined) {
  if (forecast?.risk !== Risk.LOSS) return { label, style: classes("", { primary }) };
  return { label: t().duel.losingButton(label), style: "danger" };
}
