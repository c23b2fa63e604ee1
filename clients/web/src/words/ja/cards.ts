import { type DeckNote, DeckNoteKind, type DeckProblem, DeckProblemReason as Reason } from "@pb/deck";
import type * as en from "../en";

function sentenceOf({ reason, card, count, limit, suggestions, message }: DeckProblem): string {
  switch (reason) {
    case Reason.UNKNOWN_CARD:
      return `「${card}」というカードはありません。${suggestions.length > 0 ? `候補：${suggestions.join("、")}` : ""}`;
    case Reason.TOO_FEW_CARDS:
      return `デッキが${count}枚です。${limit}枚以上必要です。`;
    case Reason.TOO_MANY_CARDS:
      return `デッキが${count}枚です。${limit}枚までにしてください。`;
    case Reason.TOO_MANY_COPIES:
      return `「${card}」が${count}枚あります。同じ名前は${limit}枚までです。`;
    case Reason.FIRST_ENERGY_AMONG_CARDS:
      return `「${card}」はファーストエナジーなので、デッキには入れられません。`;
    case Reason.NO_FIRST_ENERGY:
      return "ファーストエナジーを1枚選んでください。";
    case Reason.SEVERAL_FIRST_ENERGIES:
      return `ファーストエナジーは1枚だけです。「${card}」は使われません。`;
    case Reason.NOT_A_FIRST_ENERGY:
      return `「${card}」はファーストエナジーではありません。`;
    case Reason.FIRST_ENERGY_TOO_HIGH:
      return `「${card}」のエナジーは${count}です。ファーストエナジーは${limit}までです。`;
    case Reason.BAD_COUNT:
      return `「${card}」の枚数が整数ではありません。`;
    case Reason.UNREAD:
      return `読み取れない部分があります（${message}）`;
    default:
      return message;
  }
}

function noteOf({ kind, count, message }: DeckNote): string {
  switch (kind) {
    case DeckNoteKind.SIDEBOARD:
      return `サイドボードの${count}枚は、デッキに入れていません。`;
    case DeckNoteKind.TITLE:
      return "カード名を含む行ですが、デッキの題名として読みました。";
    case DeckNoteKind.AFTER_GAP:
      return `ここから下の${count}枚もデッキに入れました。サイドボードなら、その上に「サイドボード」と書いてください。`;
    default:
      return message;
  }
}

const atLine = (line: number) => (line ? `${line}行目：` : "");

export const cards: typeof en.cards = {
  tag: (tag) => tag,
  problem: (problem) => atLine(problem.line) + sentenceOf(problem),
  note: (note) => atLine(note.line) + noteOf(note),
};
