import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language";
import { route } from "../router";
import { Button } from "./controls";

interface Shown {
  title: string;
  body: ComponentChildren;
  dismiss: () => void;
}

const shown = signal<Shown | null>(null);

route.subscribe(() => shown.peek()?.dismiss());

/** Shows a modal dialog. Gives what its body passed to `close`, or nothing if it was dismissed. */
export function ask<T>(title: string, body: (close: (answer?: T) => void) => ComponentChildren) {
  shown.peek()?.dismiss();
  return new Promise<T | undefined>((resolve) => {
    const close = (answer?: T) => {
      document.querySelector("dialog")?.close();
      shown.value = null;
      resolve(answer);
    };
    shown.value = { title, body: body(close), dismiss: close };
  });
}

/** Closes the dialog of this title if it is open, as one that no longer applies. */
export function withdraw(title: string): void {
  if (shown.peek()?.title === title) shown.peek()?.dismiss();
}

export async function confirmed(question: string, yes: string, detail?: string): Promise<boolean> {
  const answer = await ask<boolean>(question, (close) => (
    <>
      {detail && <p>{detail}</p>}
      <div class="row end">
        <Button onClick={close}>{t().common.neverMind}</Button>
        <Button class="danger" onClick={() => close(true)}>
          {yes}
        </Button>
      </div>
    </>
  ));
  return answer === true;
}

/** A stray click beside a dialog must not throw away what has been typed into it. */
function holdsTyping(dialog: HTMLDialogElement): boolean {
  return [...dialog.querySelectorAll<HTMLInputElement>(":is(input, textarea):read-write")].some(({ value }) => value);
}

export function DialogHost() {
  const element = useRef<HTMLDialogElement>(null);
  const dialog = shown.value;
  useLayoutEffect(() => {
    element.current?.showModal();
    // Opening moves the focus, which scrolls a long text past its beginning.
    element.current?.firstElementChild?.scrollTo(0, 0);
  }, [dialog]);
  if (!dialog) return null;
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onCancel={() => dialog.dismiss()}
      onMouseDown={({ target, currentTarget, detail }) =>
        target === currentTarget && detail < 2 && !holdsTyping(currentTarget) && dialog.dismiss()
      }
    >
      <div class="stack">
        <h2 id="dialog-title">{dialog.title}</h2>
        {dialog.body}
        <Button class="quiet close" label={t().common.close} onClick={dialog.dismiss}>
          ✕
        </Button>
      </div>
    </dialog>
  );
}
