-- The games that a player began as a guest, and has kept under their key.
CREATE TABLE kept_games (
    player_id TEXT NOT NULL,
    game_id   BIGINT NOT NULL,
    kind      BIGINT NOT NULL,
    tokens    BIGINT NOT NULL, -- a bit for each seat whose token the player has shown
    invites   BIGINT NOT NULL, -- and for each whose invite they have
    PRIMARY KEY (player_id, game_id)
);
CREATE INDEX kept_games_by_game ON kept_games (game_id);
