//! Committing games and steps.

use sqlx::{Connection, PgConnection, error::ErrorKind};

use super::{CHANNEL, Postgres};
use crate::store::{
    Change, Dialect, NewStep, Result,
    deck_records::or_add_to_deck_record,
    writer::{CHANGE_CHALLENGE, CLAIM, END_CHALLENGE, Rows, SEEK_RECEIPT},
};

/// A notice holds 8,000 bytes.
const STEPS_A_NOTICE: usize = 200;

// One statement, with an array for each column. The notices go out when and if it commits. A step with nothing to
// follow gets a NULL body, which the table refuses.
const WRITE: &str = concat!(
    "
    WITH new_steps AS (
        INSERT INTO steps (game_id, version, body)
        SELECT game_id, version, CASE WHEN version = 1
            THEN (SELECT new.body FROM games WHERE id = new.game_id)
            ELSE (SELECT new.body FROM steps WHERE game_id = new.game_id AND version = new.version - 1 AND body = previous)
        END
        FROM unnest($5::bigint[], $6::bigint[], $7::bytea[], $8::bytea[]) AS new (game_id, version, body, previous)
    ), new_games AS (
        INSERT INTO games (id, setup, secrets, owner, request, status, summary, changed, keeper, due, to_rate)
        SELECT id, setup, secrets, owner, request, status, summary, $1, CASE WHEN due IS NOT NULL THEN $2 END, due, FALSE
        FROM unnest($9::bigint[], $10::bytea[], $11::bytea[], $12::text[], $13::bytea[], $14::bigint[], $15::bytea[],
                    $16::bigint[]) AS new (id, setup, secrets, owner, request, status, summary, due)
    ), changes AS (
        UPDATE games SET status = new.status, summary = new.summary, changed = $1,
                         keeper = CASE WHEN new.due IS NOT NULL THEN $2 END, due = new.due, to_rate = new.to_rate
        FROM unnest($17::bigint[], $18::bigint[], $19::bytea[], $20::bigint[], $21::boolean[])
             AS new (id, status, summary, due, to_rate)
        WHERE games.id = new.id AND games.id = ANY ($17)
    ), new_decks AS (
        INSERT INTO recorded_decks (digest, json) SELECT * FROM unnest($26::bytea[], $27::text[]) ON CONFLICT DO NOTHING
    ), named_decks AS (
        INSERT INTO game_decks (game_id, digest) SELECT * FROM unnest($28::bigint[], $29::bytea[]) ON CONFLICT DO NOTHING
    ), new_listings AS (
        INSERT INTO listings (game_id, list, status, kind)
        SELECT * FROM unnest($22::bigint[], $23::text[], $24::bigint[], $25::bigint[])
        ON CONFLICT (game_id, list) DO UPDATE SET status = excluded.status
    ), deck_results AS (
        INSERT INTO deck_records
        SELECT * FROM unnest($30::text[], $31::text[], $32::bytea[], $33::boolean[], $34::bigint[], $35::bigint[],
                             $36::bigint[]) AS new (player_id, deck_id)
        WHERE (SELECT TRUE FROM decks WHERE player_id = new.player_id AND id = new.deck_id)",
    or_add_to_deck_record!(),
    ")
    SELECT count(pg_notify($3, notice)::text) FROM unnest($4::text[]) AS notice"
);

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
            if claims.is_empty() && rows.challenges.is_empty() {
                return has_won(write(&mut connection, rows).await);
            }
            let mut transaction = connection.begin_with(sqlx::Postgres::BEGIN_ALONE).await?;
            let mut is_unopposed = true;
            for (game, seek) in claims {
                let claimed = sqlx::query(CLAIM).bind(game).bind(seek).execute(&mut *transaction).await?;
                is_unopposed &= claimed.rows_affected() == 1;
                sqlx::query(SEEK_RECEIPT).bind(seek).bind(rows.now_ms).execute(&mut *transaction).await?;
            }
            for &(game, new) in &rows.challenges {
                let change = sqlx::query(CHANGE_CHALLENGE).bind(&new.body).bind(new.is_open).bind(new.ends).bind(game);
                let changed = change.bind(new.id).bind(new.revision).execute(&mut *transaction).await?;
                is_unopposed &= changed.rows_affected() == 1;
                sqlx::query(END_CHALLENGE).bind(new.ends).bind(new.id).execute(&mut *transaction).await?;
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
        Err(sqlx::Error::Database(error))
            if matches!(error.kind(), ErrorKind::UniqueViolation | ErrorKind::NotNullViolation) =>
        {
            Ok(false)
        }
        other => Ok(other.map(|()| true)?),
    }
}

/// One round trip, which matters more than anything else here: every trip waits its turn behind the calls that the
/// server is answering.
async fn write(connection: &mut PgConnection, rows: &Rows<'_>) -> sqlx::Result<()> {
    let notice = |steps: &[(i64, &NewStep)]| {
        let words = steps.iter().map(|(game, _)| format!(" {game}"));
        rows.server_id.to_string() + &words.collect::<String>()
    };
    let changes = Change::notices(&rows.announced, rows.server_id);
    let notices: Vec<_> = rows.steps.chunks(STEPS_A_NOTICE).map(notice).chain(changes).collect();
    let write = sqlx::query(WRITE).bind(rows.now_ms).bind(rows.server_id).bind(CHANNEL).bind(notices);
    let write = bind_columns!(write, rows.steps, |(game, step)| [
        game,
        i64::from(step.version),
        &step.body[..],
        &step.previous[..]
    ]);
    let write = bind_columns!(write, rows.games, |(id, new)| [
        id,
        &new.setup[..],
        &new.secrets[..],
        &new.owner[..],
        new.request.as_deref(),
        new.summary.status,
        &new.summary.body[..],
        new.summary.due
    ]);
    let write = bind_columns!(write, rows.changes, |(id, new)| [id, new.status, &new.body[..], new.due, new.to_rate]);
    let write = bind_columns!(write, rows.listings, |(id, list, summary)| [id, list, summary.status, summary.kind]);
    let decks: Vec<_> = rows.distinct_decks().collect();
    let write = bind_columns!(write, decks, |deck| [&deck.digest[..], &*deck.json]);
    let write = bind_columns!(write, rows.decks, |(game, deck)| [game, &deck.digest[..]]);
    let results: Vec<_> = rows.deck_results.iter().collect();
    let write = bind_columns!(write, results, |(key, new)| [
        &key.player_id[..],
        &key.deck_id[..],
        &key.cards[..],
        key.against_players,
        new.wins,
        new.losses,
        new.draws
    ]);
    write.execute(connection).await.map(drop)
}
