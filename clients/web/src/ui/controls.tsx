import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { explain, wantsSignIn } from "../api/errors";
import { player } from "../api/identity";
import { t } from "../language";
import { href } from "../router";
import { SignInButton, tell } from "./notices";

/** Joins the names whose value is true, after those given as text. */
export function classes(always: string, when: Record<string, unknown>): string {
  return [always, ...Object.keys(when).filter((name) => when[name])].join(" ");
}

interface ButtonProps {
  onClick: () => void;
  class?: string;
  label?: string;
  disabled?: boolean;
  /** Quick clicks each count, as on a stepper. */
  repeats?: boolean;
  children: ComponentChildren;
}

/** Ignores the second click of a double click, which could otherwise land on the next decision's button. */
export function Button({ onClick, class: style = "", label, disabled, repeats, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${style}`}
      aria-label={label}
      title={label}
      // Unlike `disabled`, this leaves the keyboard's focus where it is.
      aria-disabled={disabled}
      onClick={(event) => !disabled && (repeats || event.detail < 2) && onClick()}
    >
      {children}
    </button>
  );
}

interface ChoiceProps<T> {
  legend: string;
  value: T;
  options: (readonly [value: T, label: ComponentChildren])[];
  onChange: (value: T) => void;
}

export function Segments<T>({ legend, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{legend}</legend>
      <div class="segments">
        {options.map(([option, label]) => (
          <label>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** `problem` says what is wrong with the chosen option. */
export function Select<T>({ legend, value, options, onChange, problem }: ChoiceProps<T> & { problem?: string }) {
  const id = useId();
  const choose = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <div class="field select">
      <label for={id}>{legend}</label>
      <select
        id={id}
        aria-invalid={problem !== undefined}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {options.map(([option, label]) => (
          <option key={String(option)} selected={option === value}>
            {label}
          </option>
        ))}
      </select>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  type?: "text" | "search" | "password";
  maxLength?: number;
  required?: boolean;
}

export function TextField({ label, onInput, type = "text", ...rest }: TextFieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        // An element that has had a length limit keeps one of 0, so no other field may take it over.
        key={rest.maxLength}
        {...rest}
        type={type as "text"}
        autocomplete="off"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function CopyField({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  const copy = async () => {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      // Plain HTTP has no clipboard API.
      if (!document.execCommand("copy")) return;
    }
    tell(t().common.copied);
  };
  return (
    <div class="copy">
      <label class="field">
        <span>{label}</span>
        <input ref={input} readOnly value={value} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button onClick={copy}>{t().common.copy}</Button>
    </div>
  );
}

export function BotBadge({ builtIn }: { builtIn: boolean }) {
  return <span class="badge">{builtIn ? t().common.builtInBot : t().common.bot}</span>;
}

/** Stands beside what was refused, if anything was. */
export function Refusal({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <>
      <p class="problem" role="alert">
        {explain(error)}
      </p>
      {wantsSignIn(error) && <SignInButton />}
    </>
  );
}

/** With `offersSignIn`, a guest may sign in, and the page is then loaded again as theirs. */
export function DeadEnd({ children, offersSignIn }: { children: ComponentChildren; offersSignIn?: boolean }) {
  return (
    <section class="panel narrow centred">
      <p role="alert">{children}</p>
      {offersSignIn && !player.value && <SignInButton onSignedIn={() => location.reload()} />}
      <a class="button" href={href()}>
        {t().common.backToTheHall}
      </a>
    </section>
  );
}

/** Stands in for what has not loaded. */
export function Pending({ error }: { error?: unknown }) {
  if (error) return <DeadEnd offersSignIn={wantsSignIn(error)}>{explain(error)}</DeadEnd>;
  return <div class="spinner" role="progressbar" aria-label={t().common.loading} />;
}
