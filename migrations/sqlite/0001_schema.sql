-- "Card" in ASCII: tells our files from other SQLite databases.
PRAGMA application_id = 1130459748;

CREATE TABLE players (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    -- The name with letter case and Unicode forms folded, so that nobody passes for another.
    name_key TEXT NOT NULL UNIQUE,
    bot      INTEGER NOT NULL,
    key_hash BLOB NOT NULL UNIQUE
) STRICT;

CREATE TABLE decks (
    player_id TEXT NOT NULL,
    id        TEXT NOT NULL,
    name      TEXT NOT NULL,
    list      BLOB NOT NULL, -- cardhall.v1.DeckList
    revision  INTEGER NOT NULL,
    PRIMARY KEY (player_id, id),
    UNIQUE (player_id, name)
) STRICT;

-- The decks that games were created with, card definitions included. Games name them by digest.
CREATE TABLE recorded_decks (
    digest BLOB PRIMARY KEY,
    json   TEXT NOT NULL
) STRICT;

CREATE TABLE games (
    -- Rises with time, so the games in play share the last pages of every index.
    id      INTEGER PRIMARY KEY,
    setup   BLOB NOT NULL, -- cardhall.v1.GameSetup
    secrets BLOB NOT NULL, -- tokens and invites
    owner   TEXT NOT NULL, -- the creator's player id or address; empty for a local caller without a key
    request BLOB, -- a digest of CreateGame's request id
    -- The columns below follow from the steps, and change in the same transaction as they do.
    status  INTEGER NOT NULL, -- cardhall.v1.GameStatus
    summary BLOB NOT NULL, -- cardhall.v1.GameSummary
    changed INTEGER NOT NULL, -- when the summary last changed, in Unix milliseconds
    keeper  INTEGER, -- the server that runs its bots and clocks, while it has any to run
    to_rate INTEGER NOT NULL -- finished and rated, but not yet counted
) STRICT;
CREATE UNIQUE INDEX games_by_request ON games (request) WHERE request IS NOT NULL;
CREATE INDEX games_by_keeper ON games (keeper) WHERE keeper IS NOT NULL;
CREATE INDEX games_to_rate ON games (changed) WHERE to_rate;

CREATE TABLE steps (
    game_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body    BLOB NOT NULL, -- cardhall.v1.Step
    PRIMARY KEY (game_id, version)
) STRICT, WITHOUT ROWID;

-- The lists that a game is on: a player's id, an address, or '*' for the games open to spectators.
CREATE TABLE listings (
    game_id INTEGER NOT NULL,
    list    TEXT NOT NULL,
    status  INTEGER NOT NULL,
    kind    INTEGER NOT NULL,
    PRIMARY KEY (game_id, list)
) STRICT, WITHOUT ROWID;
CREATE INDEX listings_in_order ON listings (list, status, kind, game_id);

CREATE TABLE seeks (
    id         INTEGER PRIMARY KEY,
    server     INTEGER NOT NULL,
    terms      BLOB NOT NULL, -- equal for seekers who want the same game
    seat       BLOB NOT NULL, -- cardhall.v1.SeatSetup
    takes_bots INTEGER NOT NULL,
    game_id    INTEGER
) STRICT;

CREATE TABLE ratings (
    kind        INTEGER NOT NULL,
    player_id   TEXT NOT NULL,
    mean        REAL NOT NULL,
    uncertainty REAL NOT NULL,
    games       INTEGER NOT NULL,
    PRIMARY KEY (kind, player_id)
) STRICT;

CREATE TABLE rated_games (
    player_id          TEXT NOT NULL,
    game_id            INTEGER NOT NULL,
    kind               INTEGER NOT NULL,
    seat               INTEGER NOT NULL,
    mean_before        REAL NOT NULL,
    uncertainty_before REAL NOT NULL,
    mean_after         REAL NOT NULL,
    uncertainty_after  REAL NOT NULL,
    PRIMARY KEY (player_id, game_id)
) STRICT;
CREATE INDEX rated_games_by_game ON rated_games (game_id);

-- One row. Play time is `beat - paused`: the database's time, less all the time in which nobody could play.
CREATE TABLE clock (
    beat   INTEGER NOT NULL,
    paused INTEGER NOT NULL
) STRICT;
INSERT INTO clock VALUES (0, 0);
