import { stored } from "./stored";

const preferred = navigator.languages.find((tag) => /^(en|ja)\b/.test(tag));

export const language = stored<"en" | "ja">("language", preferred?.startsWith("ja") ? "ja" : "en");

/** Picks the reader's language. Both texts stand side by side, so that neither can be missing. */
export function t<T>(english: T, japanese: T): T {
  return language.value === "ja" ? japanese : english;
}

export function cardCount(count: number): string {
  return t(`${count} ${count === 1 ? "card" : "cards"}`, `${count}枚`);
}

export function placeName(place: number): string {
  return t(["1st", "2nd", "3rd"][place - 1] ?? `${place}th`, `${place}位`);
}

export function listOf(items: string[]): string {
  return t(new Intl.ListFormat("en-GB").format(items), items.join("、"));
}

/** Joins the parts that are present, as in a label for a screen reader. */
export function phrases(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(t(", ", "、"));
}

export function dateName(ms: number): string {
  return new Date(ms).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
}
