-- What a request with an id did, kept for a day so that a retry gets the same answer.
CREATE TABLE receipts (
    request     BYTEA PRIMARY KEY, -- a digest of the call, the caller and the request id
    fingerprint BYTEA NOT NULL, -- a digest of the rest of the request
    answer      TEXT NOT NULL,
    made        BIGINT NOT NULL -- in Unix milliseconds
);
CREATE INDEX receipts_by_age ON receipts (made);

-- When the game's keeper must next look at it, in play time; 0 is at once. It has a keeper exactly while this is set.
-- -1 marks a game that has yet to be read to find out. Rated games, which are all open to spectators, now need a keeper.
ALTER TABLE games ADD COLUMN due BIGINT;
UPDATE games SET due = -1, keeper = coalesce(keeper, 1)
WHERE keeper IS NOT NULL OR id IN (SELECT game_id FROM listings WHERE list = '*' AND status IN (2, 3));

-- The play time from which a rated game's wait counts, so that an upgrade forfeits no game at once.
ALTER TABLE clock ADD COLUMN patience_from BIGINT NOT NULL DEFAULT 0;
UPDATE clock SET patience_from = beat - paused;

-- The recorded decks that a game names. Games from before this table have no rows in it.
CREATE TABLE game_decks (
    game_id BIGINT NOT NULL,
    digest  BYTEA NOT NULL,
    PRIMARY KEY (game_id, digest)
);
CREATE INDEX game_decks_by_digest ON game_decks (digest);

-- A seek lasts only as long as its connection, so none is lost here.
DROP TABLE seeks;
CREATE TABLE seeks (
    id          BIGINT PRIMARY KEY,
    server      BIGINT NOT NULL,
    terms       BYTEA NOT NULL, -- equal for seekers who want the same game
    player_id   TEXT NOT NULL,
    address     TEXT NOT NULL, -- as a list's name; empty if it is exempt from limits
    seat        BYTEA NOT NULL, -- cardhall.v1.SeatSetup
    takes_bots  BOOLEAN NOT NULL,
    game_id     BIGINT,
    request     BYTEA, -- these two become a receipt when it is seated
    fingerprint BYTEA,
    deck        TEXT NOT NULL -- it is recorded only with a game
);
CREATE INDEX seeks_waiting ON seeks (terms, player_id, takes_bots, server, id) WHERE game_id IS NULL;
CREATE INDEX seeks_by_server ON seeks (server, game_id);
CREATE INDEX seeks_by_player ON seeks (player_id, game_id, request);
CREATE INDEX seeks_by_address ON seeks (address, game_id, request);

CREATE INDEX ratings_in_order ON ratings (kind, (3 * uncertainty - mean), player_id);
