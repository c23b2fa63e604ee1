-- The games that a player began as a guest, and has kept under their key.
CREATE TABLE kept_games (
    player_id TEXT NOT NULL,
    game_id   INTEGER NOT NULL,
    kind      INTEGER NOT NULL,
    tokens    INTEGER NOT NULL, -- a bit for each seat whose token the player has shown
    invites   INTEGER NOT NULL, -- and for each whose invite they have
    PRIMARY KEY (player_id, game_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX kept_games_by_game ON kept_games (game_id);
