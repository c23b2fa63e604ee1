CREATE TABLE tournaments (
    id        BIGINT PRIMARY KEY,
    request   BYTEA, -- a digest of the request's id
    code      TEXT NOT NULL, -- empty if entrants come by invitation alone
    organiser TEXT NOT NULL,
    address   TEXT NOT NULL, -- the list on which its games count as one caller's
    kind      BIGINT NOT NULL,
    revision  BIGINT NOT NULL, -- a change lands only on the revision that it was made from
    body      BYTEA NOT NULL, -- the terms, the entrants and the rounds
    keeper    BIGINT, -- the server that directs it, until nothing is left to do
    standings BYTEA NOT NULL -- follows from its fixtures
);
CREATE UNIQUE INDEX tournaments_by_request ON tournaments (request) WHERE request IS NOT NULL;
CREATE UNIQUE INDEX tournaments_by_code ON tournaments (code) WHERE code <> '';
CREATE INDEX tournaments_by_keeper ON tournaments (keeper) WHERE keeper IS NOT NULL;

-- A row lasts as long as its tournament has a keeper.
CREATE TABLE entrants (
    tournament_id BIGINT NOT NULL,
    slot          BIGINT NOT NULL,
    invitee       TEXT NOT NULL, -- the player's id until they have answered, and otherwise empty
    deck          TEXT NOT NULL, -- it is recorded only with a game
    PRIMARY KEY (tournament_id, slot)
);
CREATE INDEX entrants_by_invitee ON entrants (invitee);

-- A row is added before its game is, so a game of the schedule is made once.
CREATE TABLE fixtures (
    tournament_id BIGINT NOT NULL,
    number        BIGINT NOT NULL,
    entrants      TEXT NOT NULL, -- such as ',0,3,'
    body          BYTEA NOT NULL, -- cardhall.v1.TournamentGame
    PRIMARY KEY (tournament_id, number)
);
