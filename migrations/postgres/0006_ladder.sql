ALTER TABLE ratings ADD COLUMN provisional BOOLEAN NOT NULL DEFAULT TRUE;
-- A copy of `players.bot`, for the index.
ALTER TABLE ratings ADD COLUMN is_bot BOOLEAN NOT NULL DEFAULT FALSE;
-- The rating from the games against built-in bots alone, and the wins among them.
ALTER TABLE ratings ADD COLUMN built_in_mean DOUBLE PRECISION NOT NULL DEFAULT 25;
ALTER TABLE ratings ADD COLUMN built_in_uncertainty DOUBLE PRECISION NOT NULL DEFAULT 8.333333333333334;
ALTER TABLE ratings ADD COLUMN built_in_wins BIGINT NOT NULL DEFAULT 0;
-- The number of the player's rows in `beaten`.
ALTER TABLE ratings ADD COLUMN players_beaten BIGINT NOT NULL DEFAULT 0;

-- Who has finished ahead of whom, while both were established.
CREATE TABLE beaten (
    kind      BIGINT NOT NULL,
    player_id TEXT NOT NULL,
    loser_id  TEXT NOT NULL,
    PRIMARY KEY (player_id, kind, loser_id)
);

DROP INDEX ratings_in_order;
UPDATE ratings SET is_bot = TRUE WHERE player_id IN (SELECT id FROM players WHERE bot);

-- A game with one row in `rated_games` was against built-in bots alone. A stored rating that came mostly from such games
-- is taken as the rating against built-in bots.
UPDATE ratings SET built_in_mean = mean, built_in_uncertainty = uncertainty, built_in_wins = alone.wins,
                   provisional = alone.wins < 10 OR mean - 3 * uncertainty < 10
FROM (
    SELECT kind, player_id, count(*) AS played, count(*) FILTER (WHERE mean_after > mean_before) AS wins
    FROM rated_games WHERE game_id IN (SELECT game_id FROM rated_games GROUP BY game_id HAVING count(*) = 1)
    GROUP BY kind, player_id
) AS alone
WHERE alone.kind = ratings.kind AND alone.player_id = ratings.player_id AND 2 * alone.played > games;

CREATE INDEX ratings_in_order ON ratings (kind, provisional, (3 * uncertainty - mean), player_id);
CREATE INDEX ratings_apart ON ratings (kind, is_bot, provisional, (3 * uncertainty - mean), player_id);
