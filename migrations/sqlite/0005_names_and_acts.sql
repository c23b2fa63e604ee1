-- Hashes of three ways in which the name can be read. Two names that share one pass for each other. Earlier names
-- may, so none is unique. They are NULL until a server has worked them out.
ALTER TABLE players ADD COLUMN look_1 INTEGER;
ALTER TABLE players ADD COLUMN look_2 INTEGER;
ALTER TABLE players ADD COLUMN look_3 INTEGER;
CREATE INDEX players_by_look_1 ON players (look_1);
CREATE INDEX players_by_look_2 ON players (look_2);
CREATE INDEX players_by_look_3 ON players (look_3);

ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT FALSE;
-- Only the id is left. A removed player is banned too.
ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT FALSE;

-- What the operator has done, and players' own renames. Servers follow it.
CREATE TABLE acts (
    id        INTEGER PRIMARY KEY, -- in the order of their commits
    made      INTEGER NOT NULL, -- in Unix milliseconds
    kind      TEXT NOT NULL,
    by_player INTEGER NOT NULL,
    player_id TEXT NOT NULL, -- empty for an act on a game
    game_id   INTEGER,
    note      TEXT NOT NULL,
    pending   INTEGER NOT NULL -- a server has yet to do its part
) STRICT;
CREATE INDEX acts_by_player ON acts (player_id, made);
CREATE INDEX acts_pending ON acts (id) WHERE pending;
