import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import { t } from "../language";
import { isOutage } from "./retry";

export function hasCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof ConnectError && codes.includes(error.code);
}

/** Whether the server gave this reason, which is field 1 of a google.rpc.ErrorInfo. */
export function hasReason(error: unknown, reason: string): boolean {
  if (!(error instanceof ConnectError)) return false;
  return error.details.some((detail) => {
    if (!("type" in detail) || detail.type !== "google.rpc.ErrorInfo") return false;
    const reader = new BinaryReader(detail.value);
    while (reader.pos < reader.len) {
      const [field, wireType] = reader.tag();
      if (field === 1) return reader.string() === reason;
      reader.skip(wireType);
    }
    return false;
  });
}

const JAPANESE: Partial<Record<Code, string>> = {
  [Code.InvalidArgument]: "その内容は受け付けられません。",
  [Code.Unauthenticated]: "このサーバーでは使えないキーです。",
  [Code.PermissionDenied]: "権限がありません。",
  [Code.NotFound]: "見つかりません。",
  [Code.FailedPrecondition]: "今はその操作ができません。",
  [Code.Aborted]: "別の画面で先に変更されています。",
  [Code.AlreadyExists]: "その名前はすでに使われています。",
  [Code.ResourceExhausted]: "上限に達しました。",
  [Code.DataLoss]: "保存されたデータが壊れています。",
};

/** Where a reason says more than its code does. */
const JAPANESE_REASONS = {
  NO_SUCH_PLAYER: "そのプレイヤーはいません。",
  OFFLINE: "相手はオフラインです。あとでもう一度お試しください。",
  NO_PLACE: "相手は今、これ以上の対戦を受けられません。少し待ってからお試しください。",
  NOT_ACCEPTED: "相手はこの申し込みを受け付けていません。条件が合わないか、ブロックされています。",
  CHALLENGE_OVER: "この申し込みはもう締め切られています。",
  NO_SUCH_TOURNAMENT: "その大会はありません。リンクやコードを確かめてください。",
  TOURNAMENT_OVER: "この大会はもう終わっています。",
  TOO_FEW_ENTRANTS: "参加者が1テーブルの人数に足りません。",
  ALREADY_STARTED: "すでに始まっています。",
};

/** A sentence for the player. The server's own, which is in English, follows the Japanese as its detail. */
export function explain(error: unknown): string {
  if (!(error instanceof ConnectError)) return error instanceof Error ? error.message : String(error);
  if (isOutage(error)) {
    return t(
      "The server cannot be reached. Try again soon.",
      "サーバーに接続できません。少し待ってからお試しください。",
    );
  }
  const detail = error.rawMessage;
  const byReason = Object.entries(JAPANESE_REASONS).find(([reason]) => hasReason(error, reason));
  const summary = byReason?.[1] ?? JAPANESE[error.code] ?? "エラーが起きました。";
  return t(detail.charAt(0).toUpperCase() + detail.slice(1), `${summary}（${detail}）`);
}
