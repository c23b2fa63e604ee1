use serde::{Serialize, Serializer};
use sqlx::SqliteConnection;

use crate::store::{Dialect, writer::Rows};

// Each table's rows are one JSON array, so that the statements are the same for any batch and stay prepared.
// A savepoint is a transaction that may also stand inside another.
const WRITE: &str = "SAVEPOINT batch;
    INSERT INTO steps (game_id, version, body) SELECT value ->> 0, value ->> 1, unhex(value ->> 2) FROM json_each($1);
    INSERT INTO games (id, setup, secrets, owner, request, status, summary, changed, keeper, to_rate)
        SELECT value ->> 0, unhex(value ->> 1), unhex(value ->> 2), value ->> 3, unhex(value ->> 4), value ->> 5,
            unhex(value ->> 6), $5, iif(value ->> 7, $6, NULL), FALSE
        FROM json_each($2);
    UPDATE games SET status = value ->> 1, summary = unhex(value ->> 2), changed = $5,
            keeper = iif(value ->> 3, $6, NULL), to_rate = value ->> 4
        FROM json_each($3) WHERE games.id = value ->> 0;
    INSERT INTO listings (game_id, list, status, kind)
        SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each($4) WHERE TRUE
        ON CONFLICT (game_id, list) DO UPDATE SET status = excluded.status;
    RELEASE batch";

struct Hex<'a>(&'a [u8]);

impl Serialize for Hex<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(self.0))
    }
}

fn json<T: Serialize>(rows: impl Iterator<Item = T>) -> String {
    serde_json::to_string(&rows.collect::<Vec<_>>()).expect("numbers and strings are JSON")
}

impl Dialect for sqlx::Sqlite {
    const BEGIN: &'static str = "BEGIN IMMEDIATE";
    const BEGIN_ALONE: &'static str = "BEGIN IMMEDIATE";

    async fn write(connection: &mut SqliteConnection, rows: &Rows<'_>) -> sqlx::Result<()> {
        let steps = json(rows.steps.iter().map(|&(game, version, body)| (game, version, Hex(body))));
        let games = json(rows.games.iter().map(|&(id, new)| {
            let (request, summary) = (new.request.as_deref().map(Hex), &new.summary);
            (
                id,
                Hex(&new.setup),
                Hex(&new.secrets),
                &new.owner,
                request,
                summary.status,
                Hex(&summary.body),
                summary.needs_keeper,
            )
        }));
        let changes =
            json(rows.changes.iter().map(|&(id, new)| (id, new.status, Hex(&new.body), new.needs_keeper, new.to_rate)));
        let listings = json(rows.listings.iter().map(|&(id, list, summary)| (id, list, summary.status, summary.kind)));
        let write = sqlx::query(WRITE).bind(steps).bind(games).bind(changes).bind(listings);
        let written = write.bind(rows.now_ms).bind(rows.server_id).execute(&mut *connection).await;
        if written
            .as_ref()
            .is_err_and(|error| error.as_database_error().is_some_and(|error| error.is_unique_violation()))
        {
            sqlx::query("ROLLBACK TO batch; RELEASE batch").execute(connection).await?;
        }
        written.map(drop)
    }
}
