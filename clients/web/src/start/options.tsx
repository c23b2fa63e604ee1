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
            <span>{t(`${label} (${min} to ${max})`, `${label}（${min}〜${max}）`)}</span>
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
          {t("Use the defaults", "標準に戻す")}
        </Button>
      </div>
      {options.map(
        ({ label, range: { min, max }, isValid }) =>
          !isValid && (
            <p class="problem" role="alert">
              {t(
                `${label}: choose a whole number from ${min} to ${max}.`,
                `${label}は${min}〜${max}の整数にしてください。`,
              )}
            </p>
          ),
      )}
      {isSeek && !areDefaults && (
        <p role="status">
          {t(
            "Only a game with the default options is rated. This one will not count on the ladder.",
            "レートがつくのは標準の設定のゲームだけです。この設定ではランキングに反映されません。",
          )}
        </p>
      )}
    </>
  );
}
