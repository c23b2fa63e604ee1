-- Kept for a day after its end, so that a retry gets the same answer.
CREATE TABLE challenges (
    id         BIGINT PRIMARY KEY,
    request    BYTEA, -- a digest of the request's id
    rematch_of BIGINT, -- a game's id, while this is open or has started, so that a game has one rematch
    revision   BIGINT NOT NULL, -- a change lands only on the revision that it was made from
    body       BYTEA NOT NULL, -- the terms, the answers and the decks
    is_open    BOOLEAN NOT NULL,
    ends       BIGINT NOT NULL, -- when it expires, or was settled, in Unix milliseconds
    game_id    BIGINT
);
CREATE UNIQUE INDEX challenges_by_request ON challenges (request) WHERE request IS NOT NULL;
CREATE UNIQUE INDEX challenges_by_rematch ON challenges (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX challenges_by_end ON challenges (is_open, ends);

-- The lists that a challenge is on: a player's id, '#' and a guest's digest, or '>' and the sender's id or address.
CREATE TABLE challenge_lists (
    challenge_id BIGINT NOT NULL,
    list         TEXT NOT NULL,
    ends         BIGINT NOT NULL,
    PRIMARY KEY (challenge_id, list)
);
CREATE INDEX challenge_lists_by_end ON challenge_lists (list, ends);

-- A row lasts as long as its stream.
CREATE TABLE inboxes (
    id     BIGINT PRIMARY KEY, -- the same each time that one copy of a program opens it
    stream BIGINT NOT NULL, -- new each time, and rises with time
    server BIGINT NOT NULL,
    owner  TEXT NOT NULL, -- a player's id, or '#' and a guest's digest
    places BIGINT NOT NULL,
    kinds  TEXT NOT NULL, -- such as ',1,3,'
    offer  BYTEA -- cardhall.v1.Offer
);
CREATE INDEX inboxes_by_owner ON inboxes (owner);
CREATE INDEX inboxes_by_server ON inboxes (server);

CREATE TABLE blocks (
    player_id  TEXT NOT NULL,
    blocked_id TEXT NOT NULL,
    PRIMARY KEY (player_id, blocked_id)
);

-- On a player's list: the inbox that has been given the game to play.
ALTER TABLE listings ADD COLUMN inbox BIGINT;

-- '*' and a player's id is the list of that player's games that are open to spectators.
INSERT INTO listings (game_id, list, status, kind)
SELECT own.game_id, '*' || own.list, own.status, own.kind FROM listings AS watched CROSS JOIN listings AS own
WHERE watched.list = '*' AND own.game_id = watched.game_id AND substr(own.list, 1, 1) NOT IN ('*', '@');
