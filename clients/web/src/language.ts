import { stored } from "./stored";
import * as en from "./words/en";
import * as ja from "./words/ja";

const preferred = navigator.languages.find((tag) => /^(en|ja)\b/.test(tag));

export const language = stored<"en" | "ja">("language", preferred?.startsWith("ja") ? "ja" : "en");

/** The client's own texts, in the reader's language. */
export function t(): typeof en {
  return { en, ja }[language.value];
}

/** Of a card or a deck, whose file need not have an English text. */
export function printedText(english: string, japanese: string): string {
  return (language.value === "en" && english) || japanese;
}

export function cardCount(count: number): string {
  return t().common.cardCount(count);
}

export function placeName(place: number): string {
  return t().common.place(place);
}

export function listOf(items: string[]): string {
  return t().common.list(items);
}

/** Joins the parts that are present, as in a label for a screen reader. */
export function phrases(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(t().common.comma);
}

export function dateName(ms: number): string {
  return new Date(ms).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
}
