//! Committing games and steps.

use sqlx::{Connection, PgConnection};

use super::{CHANNEL, Postgres};
use crate::store::{Dialect, Result, writer::Rows};

/// A notice holds 8,000 bytes.
const STEPS_A_NOTICE: usize = 200;

// One statement, with an array for each column. The notices go out when and if it commits.
const WRITE: &str = "
    WITH new_steps AS (
        INSERT INTO steps (game_id, version, body) SELECT * FROM unnest($5::bigint[], $6::bigint[], $7::bytea[])
    ), new_games AS (
        INSERT INTO games (id, setup, secrets, owner, request, status, summary, changed, keeper, to_rate)
        SELECT id, setup, secrets, owner, request, status, summary, $1, CASE WHEN kept THEN $2 END, FALSE
        FROM unnest($8::bigint[], $9::bytea[], $10::bytea[], $11::text[], $12::bytea[], $13::bigint[], $14::bytea[],
            $15::boolean[]) AS new (id, setup, secrets, owner, request, status, summary, kept)
    ), changes AS (
        UPDATE games SET status = new.status, summary = new.summary, changed = $1,
            keeper = CASE WHEN kept THEN $2 END, to_rate = new.to_rate
        FROM unnest($16::bigint[], $17::bigint[], $18::bytea[], $19::boolean[], $20::boolean[])
            AS new (id, status, summary, kept, to_rate)
        WHERE games.id = new.id AND games.id = ANY ($16)
    ), new_listings AS (
        INSERT INTO listings (game_id, list, status, kind)
        SELECT * FROM unnest($21::bigint[], $22::text[], $23::bigint[], $24::bigint[])
        ON CONFLICT (game_id, list) DO UPDATE SET status = excluded.status
    )
    SELECT count(pg_notify($3, notice)::text) FROM unnest($4::text[]) AS notice";

/// Binds one array for each of these values of a row.
macro_rules! bind_columns {
    ($query:expr, $rows:expr, |$row:pat_param| [$($column:expr),+]) => {
        $query$(.bind($rows.iter().map(|#[allow(unused_variables)] &$row| $column).collect::<Vec<_>>()))+
    };
}

impl Postgres {
    /// False, with none of the rows written, if one lost a race.
    pub(in crate::store) async fn commit(&self, rows: &Rows<'_>) -> Result<bool> {
        let claims: Vec<_> = rows.claims().collect();
        let mut connection = self.write.acquire().await?;
        let written = async {
            if claims.is_empty() {
                return has_won(write(&mut connection, rows).await);
            }
            let mut transaction = connection.begin_with(sqlx::Postgres::BEGIN_ALONE).await?;
            let mut is_unopposed = true;
            for (game, seek) in claims {
                let claim = sqlx::query("UPDATE seeks SET game_id = $1 WHERE id = $2 AND game_id IS NULL");
                is_unopposed &= claim.bind(game).bind(seek).execute(&mut *transaction).await?.rows_affected() == 1;
            }
            let won = is_unopposed && has_won(write(&mut transaction, rows).await)?;
            if won { transaction.commit().await } else { transaction.rollback().await }?;
            Ok(won)
        };
        // Nobody knows in what state a failure has left its transaction.
        written.await.inspect_err(|_| connection.close_on_drop())
    }
}

/// False for the error of a write that lost its race.
fn has_won(written: sqlx::Result<()>) -> Result<bool> {
    match written {
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(false),
        other => Ok(other.map(|()| true)?),
    }
}

/// One round trip, which matters more than anything else here: every trip waits its turn behind the calls that the
/// server is answering.
async fn write(connection: &mut PgConnection, rows: &Rows<'_>) -> sqlx::Result<()> {
    let notice = |steps: &[(i64, i64, &[u8])]| {
        let words = steps.iter().map(|(game, version, _)| format!(" {game}:{version}"));
        rows.server_id.to_string() + &words.collect::<String>()
    };
    let notices: Vec<_> = rows.steps.chunks(STEPS_A_NOTICE).map(notice).collect();
    let write = sqlx::query(WRITE).bind(rows.now_ms).bind(rows.server_id).bind(CHANNEL).bind(notices);
    let write = bind_columns!(write, rows.steps, |(game, version, body)| [game, version, body]);
    let write = bind_columns!(write, rows.games, |(id, new)| [
        id,
        &new.setup[..],
        &new.secrets[..],
        &new.owner[..],
        new.request.as_deref(),
        new.summary.status,
        &new.summary.body[..],
        new.summary.needs_keeper
    ]);
    let write =
        bind_columns!(write, rows.changes, |(id, new)| [id, new.status, &new.body[..], new.needs_keeper, new.to_rate]);
    let write = bind_columns!(write, rows.listings, |(id, list, summary)| [id, list, summary.status, summary.kind]);
    write.execute(connection).await.map(drop)
}
