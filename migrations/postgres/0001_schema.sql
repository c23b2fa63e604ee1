CREATE TABLE players (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    -- The name with letter case and Unicode forms folded, so that nobody passes for another.
    name_key TEXT NOT NULL UNIQUE,
    bot      BOOLEAN NOT NULL,
    key_hash BYTEA NOT NULL UNIQUE
);

CREATE TABLE decks (
    player_id TEXT NOT NULL,
    id        TEXT NOT NULL,
    name      TEXT NOT NULL,
    list      BYTEA NOT NULL, -- cardhall.v1.DeckList
    revision  BIGINT NOT NULL,
    PRIMARY KEY (player_id, id),
    UNIQUE (player_id, name)
);

-- The decks that games were created with, card definitions included. Games name them by digest.
CREATE TABLE recorded_decks (
    digest BYTEA PRIMARY KEY,
    json   TEXT NOT NULL
);

CREATE TABLE games (
    -- Rises with time, so the games in play share the last pages of every index.
    id      BIGINT PRIMARY KEY,
    setup   BYTEA NOT NULL, -- cardhall.v1.GameSetup
    secrets BYTEA NOT NULL, -- tokens and invites
    owner   TEXT NOT NULL, -- the creator's player id or address; empty for a local caller without a key
    request BYTEA, -- a digest of CreateGame's request id
    -- The columns below follow from the steps, and change in the same transaction as they do.
    status  BIGINT NOT NULL, -- cardhall.v1.GameStatus
    summary BYTEA NOT NULL, -- cardhall.v1.GameSummary
    changed BIGINT NOT NULL, -- when the summary last changed, in Unix milliseconds
    keeper  BIGINT, -- the server that runs its bots and clocks, while it has any to run
    to_rate BOOLEAN NOT NULL -- finished and rated, but not yet counted
);
CREATE UNIQUE INDEX games_by_request ON games (request) WHERE request IS NOT NULL;
CREATE INDEX games_by_keeper ON games (keeper) WHERE keeper IS NOT NULL;
CREATE INDEX games_to_rate ON games (changed) WHERE to_rate;

CREATE TABLE steps (
    game_id BIGINT NOT NULL,
    version BIGINT NOT NULL,
    body    BYTEA NOT NULL, -- cardhall.v1.Step
    PRIMARY KEY (game_id, version)
);

-- The lists that a game is on: a player's id, an address, or '*' for the games open to spectators.
CREATE TABLE listings (
    game_id BIGINT NOT NULL,
    list    TEXT NOT NULL,
    status  BIGINT NOT NULL,
    kind    BIGINT NOT NULL,
    PRIMARY KEY (game_id, list)
);
CREATE INDEX listings_in_order ON listings (list, status, kind, game_id);

CREATE TABLE seeks (
    id         BIGINT PRIMARY KEY,
    server     BIGINT NOT NULL,
    terms      BYTEA NOT NULL, -- equal for seekers who want the same game
    seat       BYTEA NOT NULL, -- cardhall.v1.SeatSetup
    takes_bots BOOLEAN NOT NULL,
    game_id    BIGINT
);

CREATE TABLE ratings (
    kind        BIGINT NOT NULL,
    player_id   TEXT NOT NULL,
    mean        DOUBLE PRECISION NOT NULL,
    uncertainty DOUBLE PRECISION NOT NULL,
    games       BIGINT NOT NULL,
    PRIMARY KEY (kind, player_id)
);

CREATE TABLE rated_games (
    player_id          TEXT NOT NULL,
    game_id            BIGINT NOT NULL,
    kind               BIGINT NOT NULL,
    seat               BIGINT NOT NULL,
    mean_before        DOUBLE PRECISION NOT NULL,
    uncertainty_before DOUBLE PRECISION NOT NULL,
    mean_after         DOUBLE PRECISION NOT NULL,
    uncertainty_after  DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, game_id)
);
CREATE INDEX rated_games_by_game ON rated_games (game_id);

-- One row. Play time is `beat - paused`: the database's time, less all the time in which nobody could play.
CREATE TABLE clock (
    beat   BIGINT NOT NULL,
    paused BIGINT NOT NULL
);
INSERT INTO clock VALUES (0, 0);

CREATE TABLE servers (
    id    BIGINT PRIMARY KEY,
    seen  BIGINT NOT NULL, -- in play time, so that an outage of the database makes nobody look dead
    cards BYTEA NOT NULL -- a digest of its card list
);
-- Stands for the server of a SQLite file, so that games copied from one are taken over.
INSERT INTO servers VALUES (1, -1000000, '');
