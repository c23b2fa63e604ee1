-- Uploaded models. One that has been replaced or removed is kept while a game may need it.
CREATE TABLE models (
    id          INTEGER PRIMARY KEY,
    player_id   TEXT NOT NULL,
    kind        INTEGER NOT NULL,
    address     TEXT NOT NULL, -- the uploader's, as a list's name; empty for a local caller
    description TEXT NOT NULL,
    deck        TEXT NOT NULL, -- as in recorded_decks; empty in a game without decks
    retired     INTEGER, -- when it was replaced or removed, in Unix milliseconds
    last_game   INTEGER -- once it is retired: no game or challenge with a higher id can name it
) STRICT;
CREATE UNIQUE INDEX models_in_use ON models (player_id, kind) WHERE retired IS NULL;

-- Apart, so that retiring a model does not write its megabytes again.
CREATE TABLE model_files (
    id   INTEGER PRIMARY KEY,
    file BLOB NOT NULL
) STRICT;
