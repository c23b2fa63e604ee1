// The server's own sentences are for programmers. A test checks that these tables have all of its reasons and causes.

const ourFault = "The server did not accept that. Reload the page and try again.";

const unreachable = "The server cannot be reached. Try again soon.";

/** Each is a sentence for the player. Those that no page can meet share one. */
export const reasons = {
  BAD_REQUEST: "The server cannot use that. Check the address or what you entered.",
  ILLEGAL_ACTION: "That move is not allowed now.",
  UNREADABLE_FILE: "That file cannot be read.",
  UNKNOWN_BOT: "This server has no such bot. Choose another.",
  REQUEST_ID_REUSED: ourFault,
  IMPOSSIBLE_VIEW: ourFault,
  UNFIT_MODEL: "That model cannot play this game.",

  KEY_NEEDED: "You need a name for this.",
  UNKNOWN_KEY: "This server does not know that key.",

  WRONG_TOKEN: "That seat is not yours.",
  CLOSED_TO_SPECTATORS: "Only its players can see this game.",
  REPLAY_NOT_OPEN: "Only that seat’s player can see its cards.",
  REGISTRATION_CLOSED:
    "New players need this server’s secret: ask whoever runs it. You can play bots and friends without a name.",
  STARTER_DECK: "A starter deck cannot be changed. Make a copy of it.",
  NOT_ORGANISER: "Only the organiser can do that.",
  NOT_INVITED: "You are not in this tournament. To enter, you need its link, its code or an invitation.",
  BANNED: "The operator of this server has banned that key’s player.",
  FOREIGN_ORIGIN: "The server takes no requests from this address. Ask whoever runs it for the right one.",
  UPLOADS_CLOSED: "This server takes no uploads.",

  NO_SUCH_GAME: "There is no such game. The link may be cut short, or the game may have been removed.",
  NO_SUCH_INVITE: "This invite link is cut short or mistyped. Check that you have all of it, or ask for it again.",
  NO_SUCH_DECK: "There is no such deck. It may have been deleted, or be another player’s.",
  NOT_ATTACHED: ourFault,
  NO_SUCH_POSITION: ourFault,
  NO_SUCH_PLAYER: "There is no such player.",
  NO_SUCH_CHALLENGE: "That challenge is no longer there.",
  NO_SUCH_TOURNAMENT: "There is no such tournament. Check the link or the code.",
  NO_SUCH_MODEL: "There is no such model.",

  NOT_YOUR_TURN: "It is not your turn.",
  NOT_STARTED: "The game has not started.",
  ALREADY_STARTED: "It has already started.",
  SUSPENDED: "The game is suspended until everybody resumes.",
  GAME_OVER: "The game is already over.",
  NOT_FINISHED: "The game is not over yet.",
  SEAT_LEFT: "You have left this game, and a bot plays your cards.",
  ILLEGAL_DECK: "That deck is not legal. Open it under Decks to see why, or choose another.",
  NO_HINTS: "Hints are only for unrated games against bots.",
  NO_BATCH: ourFault,
  NOT_HOSTED: "This server no longer offers that game.",
  MISSING_PART: "This game does not offer that.",
  OFFLINE: "Your opponent is not online. Try again later.",
  NOT_ACCEPTED: "Your opponent does not take this challenge.",
  CHALLENGE_OVER: "This challenge is already over.",
  DECLINED: "The challenge was not accepted.",
  TOURNAMENT_OVER: "This tournament is already over.",
  TOO_FEW_ENTRANTS: "There are too few entrants to fill a table.",
  IN_TOURNAMENT: "A tournament’s game cannot be suspended.",

  DECISION_SETTLED: "That move was already made in another tab.",
  STALE_REVISION: "This deck has been changed in another tab or on another device since you opened it.",
  HISTORY_LOST: "The server has lost the latest moves of this game. Reload the page.",

  NAME_TAKEN: "That name is taken, or could be mistaken for another player, a built-in bot or a guest. Choose another.",

  TOO_LARGE: "That is too large for this server.",
  TOO_MANY: "The server is full. Close some tabs, or try again later.",
  TOO_FAST: "That was too many requests at once. Wait a moment.",
  TOO_SLOW: "That takes the server too long.",
  NO_PLACE: "Your opponent is playing all the games it can. Try again soon.",

  DEADLINE_PASSED: unreachable,
  SLOW_REQUEST: unreachable,
  DATABASE_UNAVAILABLE: unreachable,
  SHUTTING_DOWN: unreachable,
  INBOX_LOST: unreachable,
  DAMAGED_DATA: "The server’s record of this is damaged, and cannot be opened.",
  INTERNAL: "Something went wrong. Please try again.",
};

/** These say more than their reasons do. Each is given the limit or the name that it concerns. */
export const causes = {
  EMPTY_NAME: () => "A name cannot be empty.",
  LONG_NAME: (most: string) => `A name may have ${most} characters at most.`,
  LONG_LINE: (most: string) => `Write ${most} characters at most.`,
  HIDDEN_CHARACTER: (code: string) => `That has an invisible character (${code}). Type it again without pasting.`,
  DECK_NAME: (name: string) => `You have a deck named “${name}” already. Choose another name.`,
  DECK_LINK: () => "No deck has this link. It is cut short, or its owner has withdrawn it.",
  UNKNOWN_NAME: (name: string) => `There is no player named “${name}”. Check the spelling.`,
  NAMED_TWICE: (name: string) => `“${name}” is named twice.`,
  YOURSELF: () => "You cannot challenge yourself.",
  ROUNDS: (most: string) => `A Swiss has from 1 to ${most} rounds.`,
  TAKEN_OUT: () => "The organiser has taken you out of this tournament.",

  NOT_TEXT: () => "That file is not plain text. Save it as UTF-8 text, CSV or XLSX.",
  NO_CARDS: () => "No cards were found in it. Write one a line, with its count and its name.",
  BAD_JSON: (line: string) => `The JSON has a mistake at line ${line}.`,
  BAD_XML: (line: string) => `The XML has a mistake at line ${line}.`,
  BAD_WORKBOOK: () => "That file cannot be opened as a workbook. Save it as XLSX or CSV.",
  LARGE_DECK_FILE: () => "That is too large to be a deck: it has too many lines, or one that is too long.",

  BLOCKED: () => "Your opponent takes no challenges from you.",
  NO_OFFER: () => "Your opponent takes no challenges just now.",
  OTHER_GAMES: () => "Your opponent does not play this game.",
  RATED_ONLY: () => "Your opponent plays only rated games.",
  UNRATED_ONLY: () => "Your opponent plays only unrated games.",
  SHORT_CLOCK: () => "Your opponent needs more time than this clock gives.",
  LONG_CLOCK: () => "Your opponent needs a clock, or a shorter one.",
  GUEST: () => "You need a name to challenge a person.",
  OWN_SHARE: (most: string) =>
    `Your opponent takes only ${most} of your games and challenges at once. Finish or withdraw one first.`,

  RENAMES: (most: string) => `You can take ${most} new names in 24 hours. Try again tomorrow.`,
  REGISTRATIONS: (seconds: string) => `Too many names have been taken from your network. Try again in ${seconds} s.`,
  DECKS: (most: string) => `You have reached the limit of ${most} decks. Delete one first.`,
  GAMES: (most: string) => `You have reached the limit on unfinished games (${most}). Finish or resign one first.`,
  KEPT_GAMES: (most: string) => `A name can keep ${most} games begun as a guest.`,
  CHALLENGES: (most: string) =>
    `You have reached the limit on open challenges (${most}). Wait for an answer, or withdraw one.`,
  BLOCKS: (most: string) => `You can block ${most} players. Unblock one first.`,
  TOURNAMENTS: (most: string) => `You have reached the limit on unfinished tournaments (${most}). Cancel one first.`,
  ENTRANTS: (most: string) => `A tournament may have ${most} entrants at most.`,
  TOURNAMENT_GAMES: (most: string) => `The tournament would have more than ${most} games.`,
};
