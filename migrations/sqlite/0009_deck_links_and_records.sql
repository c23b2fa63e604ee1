-- The code of the deck's link; empty while it is not shared.
ALTER TABLE decks ADD COLUMN link TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX decks_by_link ON decks (link) WHERE link <> '';

-- The results of each stored deck. The step that ends a game adds to them, so they outlast the game.
CREATE TABLE deck_records (
    player_id       TEXT NOT NULL,
    deck_id         TEXT NOT NULL,
    cards           BLOB NOT NULL, -- a digest of the cards that it had
    against_players INTEGER NOT NULL,
    wins            INTEGER NOT NULL,
    losses          INTEGER NOT NULL,
    draws           INTEGER NOT NULL,
    PRIMARY KEY (player_id, deck_id, cards, against_players)
) STRICT, WITHOUT ROWID;

-- The id of the stored deck that `deck` was made from, if any.
ALTER TABLE models ADD COLUMN stored_deck TEXT NOT NULL DEFAULT '';
