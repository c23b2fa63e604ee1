import type { Game } from "../games/game";
import { t } from "../language";
import { Button } from "../ui/controls";
import { changeSetup, optionsOf, setupOf } from "./launch";

export function OptionFields({ game, isSeek }: { game: Game; isSeek: boolean }) {
  const options = optionsOf(game);
  if (options.length === 0) return null;
  const areDefaults = options.every(({ value, range }) => value === range.default);
  const type = (name: string, text: string) =>
    changeSetup(game, { options: { ...setupOf(game).options, [name]: text } });
  return (
    <>
      <div class="row fill options">
        {options.map(({ name, label, range: { min, max, default: usual }, typed, isValid }) => (
          <label class="field">
            <span>{t().start.optionWithRange(label, min, max)}</span>
            <input
              type="number"
              {...{ min, max }}
              value={typed ?? usual}
              placeholder={String(usual)}
              aria-invalid={!isValid}
              onInput={(event) => type(name, event.currentTarget.value)}
            />
          </label>
        ))}
        <Button disabled={areDefaults} onClick={() => changeSetup(game, { options: {} })}>
          {t().start.useTheDefaults}
        </Button>
      </div>
      {options.map(
        ({ label, range: { min, max }, isValid }) =>
          !isValid && (
            <p class="problem" role="alert">
              {t().start.optionOutOfRange(label, min, max)}
            </p>
          ),
      )}
      {isSeek && !areDefaults && <p role="status">{t().start.optionsMakeItUnrated}</p>}
    </>
  );
}
