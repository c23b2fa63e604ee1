import { t } from "../language";

// The server's own sentences are for programmers. A test checks that these tables have all of its reasons and causes.

const ourFault = () =>
  t(
    "The server did not accept that. Reload the page and try again.",
    "サーバーに受け付けられませんでした。ページを再読み込みして、もう一度お試しください。",
  );

export const unreachable = () =>
  t("The server cannot be reached. Try again soon.", "サーバーに接続できません。少し待ってからお試しください。");

export const unknownKey = () => t("This server does not know that key.", "このサーバーでは使えないキーです。");

export const unexplained = () =>
  t("Something went wrong. Please try again.", "エラーが起きました。もう一度お試しください。");

/** Each is a sentence for the player. Those that no page can meet share one. */
export const REASONS: Record<string, () => string> = {
  BAD_REQUEST: () =>
    t(
      "The server cannot use that. Check the address or what you entered.",
      "その内容は受け付けられません。アドレスや入力した内容を確かめてください。",
    ),
  ILLEGAL_ACTION: () => t("That move is not allowed now.", "その手は今は選べません。"),
  UNREADABLE_FILE: () => t("That file cannot be read.", "そのファイルは読み取れません。"),
  UNKNOWN_BOT: () =>
    t("This server has no such bot. Choose another.", "そのボットはいません。ほかのボットを選んでください。"),
  REQUEST_ID_REUSED: ourFault,
  IMPOSSIBLE_VIEW: ourFault,
  UNFIT_MODEL: () => t("That model cannot play this game.", "そのモデルはこのゲームには使えません。"),

  KEY_NEEDED: () => t("You need a name for this.", "これには名前が必要です。"),
  UNKNOWN_KEY: unknownKey,

  WRONG_TOKEN: () => t("That seat is not yours.", "それはあなたの席ではありません。"),
  CLOSED_TO_SPECTATORS: () => t("Only its players can see this game.", "このゲームは、対戦者だけが見られます。"),
  REPLAY_NOT_OPEN: () => t("Only that seat’s player can see its cards.", "その席のカードは、本人だけが見られます。"),
  REGISTRATION_CLOSED: () =>
    t(
      "New players need this server’s secret: ask whoever runs it. You can play bots and friends without a name.",
      "このサーバーへの登録には合言葉が必要です。管理者に聞いてください。ボットや友だちとは名前なしで遊べます。",
    ),
  STARTER_DECK: () =>
    t(
      "A starter deck cannot be changed. Make a copy of it.",
      "スターターデッキは変更できません。コピーして使ってください。",
    ),
  NOT_ORGANISER: () => t("Only the organiser can do that.", "それができるのは主催者だけです。"),
  NOT_INVITED: () =>
    t(
      "You are not in this tournament. To enter, you need its link, its code or an invitation.",
      "この大会には参加していません。参加には、リンク・コード・招待のどれかが必要です。",
    ),
  BANNED: () =>
    t(
      "The operator of this server has banned that key’s player.",
      "このキーのプレイヤーは、サーバーの管理者によって利用を停止されています。",
    ),
  FOREIGN_ORIGIN: () =>
    t(
      "The server takes no requests from this address. Ask whoever runs it for the right one.",
      "このアドレスからはサーバーを利用できません。正しいアドレスを管理者に聞いてください。",
    ),
  UPLOADS_CLOSED: () => t("This server takes no uploads.", "このサーバーはアップロードを受け付けていません。"),

  NO_SUCH_GAME: () =>
    t(
      "There is no such game. The link may be cut short, or the game may have been removed.",
      "そのゲームはありません。リンクが途中で切れているか、ゲームが削除されています。",
    ),
  NO_SUCH_INVITE: () =>
    t(
      "This invite link is cut short or mistyped. Check that you have all of it, or ask for it again.",
      "招待リンクが途中で切れているか、間違っています。リンク全体を確かめるか、もう一度送ってもらってください。",
    ),
  NO_SUCH_DECK: () =>
    t(
      "There is no such deck. It may have been deleted, or be another player’s.",
      "そのデッキはありません。削除されたか、ほかのプレイヤーのものです。",
    ),
  NOT_ATTACHED: ourFault,
  NO_SUCH_POSITION: ourFault,
  NO_SUCH_PLAYER: () => t("There is no such player.", "そのプレイヤーはいません。"),
  NO_SUCH_CHALLENGE: () => t("That challenge is no longer there.", "その申し込みはもうありません。"),
  NO_SUCH_TOURNAMENT: () =>
    t(
      "There is no such tournament. Check the link or the code.",
      "その大会はありません。リンクやコードを確かめてください。",
    ),
  NO_SUCH_MODEL: () => t("There is no such model.", "そのモデルはありません。"),

  NOT_YOUR_TURN: () => t("It is not your turn.", "今はあなたの番ではありません。"),
  NOT_STARTED: () => t("The game has not started.", "ゲームは始まっていません。"),
  ALREADY_STARTED: () => t("It has already started.", "すでに始まっています。"),
  SUSPENDED: () =>
    t("The game is suspended until everybody resumes.", "全員が再開するまで、ゲームは中断されています。"),
  GAME_OVER: () => t("The game is already over.", "ゲームはもう終わっています。"),
  NOT_FINISHED: () => t("The game is not over yet.", "ゲームはまだ終わっていません。"),
  SEAT_LEFT: () =>
    t(
      "You have left this game, and a bot plays your cards.",
      "あなたはこのゲームを抜けたため、ボットが代わりに打っています。",
    ),
  ILLEGAL_DECK: () =>
    t(
      "That deck is not legal. Open it under Decks to see why, or choose another.",
      "そのデッキは使えません。「デッキ」で開いて理由を確かめるか、ほかのデッキを選んでください。",
    ),
  NO_HINTS: () =>
    t("Hints are only for unrated games against bots.", "ヒントは、ボットとのレートなしのゲームでだけ使えます。"),
  NO_BATCH: ourFault,
  NOT_HOSTED: () =>
    t("This server no longer offers that game.", "このサーバーでは、そのゲームはもう提供されていません。"),
  MISSING_PART: () => t("This game does not offer that.", "このゲームにはその機能がありません。"),
  OFFLINE: () =>
    t("Your opponent is not online. Try again later.", "相手はオフラインです。あとでもう一度お試しください。"),
  NOT_ACCEPTED: () => t("Your opponent does not take this challenge.", "相手はこの申し込みを受け付けていません。"),
  CHALLENGE_OVER: () => t("This challenge is already over.", "この申し込みはもう締め切られています。"),
  DECLINED: () => t("The challenge was not accepted.", "申し込みは受けてもらえませんでした。"),
  TOURNAMENT_OVER: () => t("This tournament is already over.", "この大会はもう終わっています。"),
  TOO_FEW_ENTRANTS: () => t("There are too few entrants to fill a table.", "参加者が1テーブルの人数に足りません。"),
  IN_TOURNAMENT: () => t("A tournament’s game cannot be suspended.", "大会のゲームは中断できません。"),

  DECISION_SETTLED: () =>
    t("That move was already made in another tab.", "その手は、別の画面ですでに決められています。"),
  STALE_REVISION: () =>
    t(
      "This deck has been changed in another tab or on another device since you opened it.",
      "このデッキは、開いたあとに別の画面で変更されています。",
    ),
  HISTORY_LOST: () =>
    t(
      "The server has lost the latest moves of this game. Reload the page.",
      "サーバーから直近の手の記録が失われました。ページを再読み込みしてください。",
    ),

  NAME_TAKEN: () =>
    t(
      "That name is taken, or could be mistaken for another player, a built-in bot or a guest. Choose another.",
      "その名前はすでに使われているか、ほかのプレイヤー・内蔵ボット・ゲストと紛らわしいため、使えません。",
    ),

  TOO_LARGE: () => t("That is too large for this server.", "大きすぎて、このサーバーでは扱えません。"),
  TOO_MANY: () =>
    t(
      "The server is full. Close some tabs, or try again later.",
      "サーバーが混み合っています。タブを減らすか、あとでお試しください。",
    ),
  TOO_FAST: () =>
    t("That was too many requests at once. Wait a moment.", "操作が多すぎます。少し待ってからお試しください。"),
  TOO_SLOW: () => t("That takes the server too long.", "時間がかかりすぎるため、サーバーが処理を中止しました。"),
  NO_PLACE: () =>
    t(
      "Your opponent is playing all the games it can. Try again soon.",
      "相手は今、これ以上の対戦を受けられません。少し待ってからお試しください。",
    ),

  DEADLINE_PASSED: unreachable,
  SLOW_REQUEST: unreachable,
  DATABASE_UNAVAILABLE: unreachable,
  SHUTTING_DOWN: unreachable,
  INBOX_LOST: unreachable,
  DAMAGED_DATA: () =>
    t("The server’s record of this is damaged, and cannot be opened.", "サーバーの記録が壊れていて、開けません。"),
  INTERNAL: unexplained,
};

/** These say more than their reasons do. Each is given the limit or the name that it concerns. */
export const CAUSES: Record<string, (subject: string) => string> = {
  EMPTY_NAME: () => t("A name cannot be empty.", "名前を入力してください。"),
  LONG_NAME: (most) => t(`A name may have ${most} characters at most.`, `名前は${most}文字までです。`),
  LONG_LINE: (most) => t(`Write ${most} characters at most.`, `${most}文字以内で入力してください。`),
  HIDDEN_CHARACTER: (code) =>
    t(
      `That has an invisible character (${code}). Type it again without pasting.`,
      `見えない文字（${code}）が含まれています。貼り付けずに入力し直してください。`,
    ),
  DECK_NAME: (name) =>
    t(
      `You have a deck named “${name}” already. Choose another name.`,
      `「${name}」というデッキはすでにあります。別の名前にしてください。`,
    ),
  UNKNOWN_NAME: (name) =>
    t(
      `There is no player named “${name}”. Check the spelling.`,
      `「${name}」というプレイヤーはいません。つづりを確かめてください。`,
    ),
  NAMED_TWICE: (name) => t(`“${name}” is named twice.`, `「${name}」が2回指定されています。`),
  YOURSELF: () => t("You cannot challenge yourself.", "自分には対戦を申し込めません。"),
  ROUNDS: (most) => t(`A Swiss has from 1 to ${most} rounds.`, `スイス式のラウンド数は1から${most}までです。`),
  TAKEN_OUT: () =>
    t("The organiser has taken you out of this tournament.", "主催者によって、この大会から外されました。"),

  NOT_TEXT: () =>
    t(
      "That file is not plain text. Save it as UTF-8 text.",
      "テキストファイルではありません。UTF-8のテキストで保存してください。",
    ),
  NO_CARDS: () =>
    t(
      "No cards were found in it. Write one a line, with its count and its name.",
      "カードが見つかりません。1行に1種類ずつ、枚数とカード名を書いてください。",
    ),
  BAD_JSON: (line) => t(`The JSON has a mistake at line ${line}.`, `JSONの${line}行目に誤りがあります。`),
  LARGE_DECK_FILE: () =>
    t(
      "That is too large to be a deck: it has too many lines, or one that is too long.",
      "デッキとしては大きすぎます。行が多すぎるか、長すぎる行があります。",
    ),

  BLOCKED: () => t("Your opponent takes no challenges from you.", "相手にブロックされています。"),
  NO_OFFER: () => t("Your opponent takes no challenges just now.", "相手は今、申し込みを受け付けていません。"),
  OTHER_GAMES: () => t("Your opponent does not play this game.", "相手はこのゲームを受け付けていません。"),
  RATED_ONLY: () => t("Your opponent plays only rated games.", "相手はレート戦だけを受け付けています。"),
  UNRATED_ONLY: () => t("Your opponent plays only unrated games.", "相手はレートなしのゲームだけを受け付けています。"),
  SHORT_CLOCK: () =>
    t("Your opponent needs more time than this clock gives.", "この時計では、相手の時間が足りません。"),
  LONG_CLOCK: () =>
    t(
      "Your opponent needs a clock, or a shorter one.",
      "相手の条件に合わせて、時計を付けるか、もっと短い時計を選んでください。",
    ),
  GUEST: () => t("You need a name to challenge a person.", "人に対戦を申し込むには、名前が必要です。"),
  OWN_SHARE: (most) =>
    t(
      `Your opponent takes only ${most} of your games and challenges at once. Finish or withdraw one first.`,
      `相手はあなたから、これ以上の対戦を受けられません（同時に${most}件まで）。先に終えるか、取り下げてください。`,
    ),

  RENAMES: (most) =>
    t(
      `You can take ${most} new names in 24 hours. Try again tomorrow.`,
      `名前を変えられるのは24時間に${most}回までです。明日お試しください。`,
    ),
  REGISTRATIONS: (seconds) =>
    t(
      `Too many names have been taken from your network. Try again in ${seconds} s.`,
      `このネットワークからの登録が多すぎます。${seconds}秒後にお試しください。`,
    ),
  DECKS: (most) =>
    t(
      `You have reached the limit of ${most} decks. Delete one first.`,
      `保存できるデッキは${most}個までです。先にどれかを削除してください。`,
    ),
  GAMES: (most) =>
    t(
      `You have reached the limit on unfinished games (${most}). Finish or resign one first.`,
      `同時に進められるゲームは${most}件までです。先にどれかを終えるか、投了してください。`,
    ),
  KEPT_GAMES: (most) =>
    t(`A name can keep ${most} games begun as a guest.`, `ゲストとして始めたゲームは、${most}件まで引き継げます。`),
  CHALLENGES: (most) =>
    t(
      `You have reached the limit on open challenges (${most}). Wait for an answer, or withdraw one.`,
      `同時に出せる申し込みは${most}件までです。返事を待つか、取り下げてください。`,
    ),
  BLOCKS: (most) =>
    t(
      `You can block ${most} players. Unblock one first.`,
      `ブロックできるのは${most}人までです。先にだれかを解除してください。`,
    ),
  TOURNAMENTS: (most) =>
    t(
      `You have reached the limit on unfinished tournaments (${most}). Cancel one first.`,
      `同時に開ける大会は${most}件までです。先にどれかを中止してください。`,
    ),
  ENTRANTS: (most) => t(`A tournament may have ${most} entrants at most.`, `大会の参加者は${most}人までです。`),
  TOURNAMENT_GAMES: (most) =>
    t(`The tournament would have more than ${most} games.`, `大会のゲーム数が、上限の${most}を超えてしまいます。`),
};
