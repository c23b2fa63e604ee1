import type * as en from "../en";

const ourFault = "サーバーに受け付けられませんでした。ページを再読み込みして、もう一度お試しください。";

const unreachable = "サーバーに接続できません。少し待ってからお試しください。";

export const reasons: typeof en.reasons = {
  BAD_REQUEST: "その内容は受け付けられません。アドレスや入力した内容を確かめてください。",
  ILLEGAL_ACTION: "その手は今は選べません。",
  UNREADABLE_FILE: "そのファイルは読み取れません。",
  UNKNOWN_BOT: "そのボットはいません。ほかのボットを選んでください。",
  REQUEST_ID_REUSED: ourFault,
  IMPOSSIBLE_VIEW: ourFault,
  UNFIT_MODEL: "そのモデルはこのゲームには使えません。",

  KEY_NEEDED: "これには名前が必要です。",
  UNKNOWN_KEY: "このサーバーでは使えないキーです。",

  WRONG_TOKEN: "それはあなたの席ではありません。",
  CLOSED_TO_SPECTATORS: "このゲームは、対戦者だけが見られます。",
  REPLAY_NOT_OPEN: "その席のカードは、本人だけが見られます。",
  REGISTRATION_CLOSED:
    "このサーバーへの登録には合言葉が必要です。管理者に聞いてください。ボットや友だちとは名前なしで遊べます。",
  STARTER_DECK: "スターターデッキは変更できません。コピーして使ってください。",
  NOT_ORGANISER: "それができるのは主催者だけです。",
  NOT_INVITED: "この大会には参加していません。参加には、リンク・コード・招待のどれかが必要です。",
  BANNED: "このキーのプレイヤーは、サーバーの管理者によって利用を停止されています。",
  FOREIGN_ORIGIN: "このアドレスからはサーバーを利用できません。正しいアドレスを管理者に聞いてください。",
  UPLOADS_CLOSED: "このサーバーはアップロードを受け付けていません。",

  NO_SUCH_GAME: "そのゲームはありません。リンクが途中で切れているか、ゲームが削除されています。",
  NO_SUCH_INVITE:
    "招待リンクが途中で切れているか、間違っています。リンク全体を確かめるか、もう一度送ってもらってください。",
  NO_SUCH_DECK: "そのデッキはありません。削除されたか、ほかのプレイヤーのものです。",
  NOT_ATTACHED: ourFault,
  NO_SUCH_POSITION: ourFault,
  NO_SUCH_PLAYER: "そのプレイヤーはいません。",
  NO_SUCH_CHALLENGE: "その申し込みはもうありません。",
  NO_SUCH_TOURNAMENT: "その大会はありません。リンクやコードを確かめてください。",
  NO_SUCH_MODEL: "そのモデルはありません。",

  NOT_YOUR_TURN: "今はあなたの番ではありません。",
  NOT_STARTED: "ゲームは始まっていません。",
  ALREADY_STARTED: "すでに始まっています。",
  SUSPENDED: "全員が再開するまで、ゲームは中断されています。",
  GAME_OVER: "ゲームはもう終わっています。",
  NOT_FINISHED: "ゲームはまだ終わっていません。",
  SEAT_LEFT: "あなたはこのゲームを抜けたため、ボットが代わりに打っています。",
  ILLEGAL_DECK: "そのデッキは使えません。「デッキ」で開いて理由を確かめるか、ほかのデッキを選んでください。",
  NO_HINTS: "ヒントは、ボットとのレートなしのゲームでだけ使えます。",
  NO_BATCH: ourFault,
  NOT_HOSTED: "このサーバーでは、そのゲームはもう提供されていません。",
  MISSING_PART: "このゲームにはその機能がありません。",
  OFFLINE: "相手はオフラインです。あとでもう一度お試しください。",
  NOT_ACCEPTED: "相手はこの申し込みを受け付けていません。",
  CHALLENGE_OVER: "この申し込みはもう締め切られています。",
  DECLINED: "申し込みは受けてもらえませんでした。",
  TOURNAMENT_OVER: "この大会はもう終わっています。",
  TOO_FEW_ENTRANTS: "参加者が1テーブルの人数に足りません。",
  IN_TOURNAMENT: "大会のゲームは中断できません。",

  DECISION_SETTLED: "その手は、別の画面ですでに決められています。",
  STALE_REVISION: "このデッキは、開いたあとに別の画面で変更されています。",
  HISTORY_LOST: "サーバーから直近の手の記録が失われました。ページを再読み込みしてください。",

  NAME_TAKEN: "その名前はすでに使われているか、ほかのプレイヤー・内蔵ボット・ゲストと紛らわしいため、使えません。",

  TOO_LARGE: "大きすぎて、このサーバーでは扱えません。",
  TOO_MANY: "サーバーが混み合っています。タブを減らすか、あとでお試しください。",
  TOO_FAST: "操作が多すぎます。少し待ってからお試しください。",
  TOO_SLOW: "時間がかかりすぎるため、サーバーが処理を中止しました。",
  NO_PLACE: "相手は今、これ以上の対戦を受けられません。少し待ってからお試しください。",

  DEADLINE_PASSED: unreachable,
  SLOW_REQUEST: unreachable,
  DATABASE_UNAVAILABLE: unreachable,
  SHUTTING_DOWN: unreachable,
  INBOX_LOST: unreachable,
  DAMAGED_DATA: "サーバーの記録が壊れていて、開けません。",
  INTERNAL: "エラーが起きました。もう一度お試しください。",
};

export const causes: typeof en.causes = {
  EMPTY_NAME: () => "名前を入力してください。",
  LONG_NAME: (most) => `名前は${most}文字までです。`,
  LONG_LINE: (most) => `${most}文字以内で入力してください。`,
  HIDDEN_CHARACTER: (code) => `見えない文字（${code}）が含まれています。貼り付けずに入力し直してください。`,
  DECK_NAME: (name) => `「${name}」というデッキはすでにあります。別の名前にしてください。`,
  DECK_LINK: () => "このリンクのデッキはありません。リンクが途中で切れているか、持ち主が共有をやめています。",
  UNKNOWN_NAME: (name) => `「${name}」というプレイヤーはいません。つづりを確かめてください。`,
  NAMED_TWICE: (name) => `「${name}」が2回指定されています。`,
  YOURSELF: () => "自分には対戦を申し込めません。",
  ROUNDS: (most) => `スイス式のラウンド数は1から${most}までです。`,
  TAKEN_OUT: () => "主催者によって、この大会から外されました。",

  NOT_TEXT: () => "テキストファイルではありません。UTF-8のテキスト、CSV、XLSXのどれかで保存してください。",
  NO_CARDS: () => "カードが見つかりません。1行に1種類ずつ、枚数とカード名を書いてください。",
  BAD_JSON: (line) => `JSONの${line}行目に誤りがあります。`,
  BAD_XML: (line) => `XMLの${line}行目に誤りがあります。`,
  BAD_WORKBOOK: () => "表計算のファイルとして開けません。XLSXかCSVで保存してください。",
  LARGE_DECK_FILE: () => "デッキとしては大きすぎます。行が多すぎるか、長すぎる行があります。",

  BLOCKED: () => "相手にブロックされています。",
  NO_OFFER: () => "相手は今、申し込みを受け付けていません。",
  OTHER_GAMES: () => "相手はこのゲームを受け付けていません。",
  RATED_ONLY: () => "相手はレート戦だけを受け付けています。",
  UNRATED_ONLY: () => "相手はレートなしのゲームだけを受け付けています。",
  SHORT_CLOCK: () => "この時計では、相手の時間が足りません。",
  LONG_CLOCK: () => "相手の条件に合わせて、時計を付けるか、もっと短い時計を選んでください。",
  GUEST: () => "人に対戦を申し込むには、名前が必要です。",
  OWN_SHARE: (most) =>
    `相手はあなたから、これ以上の対戦を受けられません（同時に${most}件まで）。先に終えるか、取り下げてください。`,

  RENAMES: (most) => `名前を変えられるのは24時間に${most}回までです。明日お試しください。`,
  REGISTRATIONS: (seconds) => `このネットワークからの登録が多すぎます。${seconds}秒後にお試しください。`,
  DECKS: (most) => `保存できるデッキは${most}個までです。先にどれかを削除してください。`,
  GAMES: (most) => `同時に進められるゲームは${most}件までです。先にどれかを終えるか、投了してください。`,
  KEPT_GAMES: (most) => `ゲストとして始めたゲームは、${most}件まで引き継げます。`,
  CHALLENGES: (most) => `同時に出せる申し込みは${most}件までです。返事を待つか、取り下げてください。`,
  BLOCKS: (most) => `ブロックできるのは${most}人までです。先にだれかを解除してください。`,
  TOURNAMENTS: (most) => `同時に開ける大会は${most}件までです。先にどれかを中止してください。`,
  ENTRANTS: (most) => `大会の参加者は${most}人までです。`,
  TOURNAMENT_GAMES: (most) => `大会のゲーム数が、上限の${most}を超えてしまいます。`,
};
