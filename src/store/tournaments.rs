//! Tournaments and their entrants. `fixtures.rs` has their games.

use super::{Change, Dialect, Item, Result, Store, changes::announce, comma_list};

pub struct NewTournament {
    pub id: i64,
    pub request: Option<Vec<u8>>,
    pub code: String,
    pub organiser: String,
    pub address: String,
    pub kind: i64,
    pub body: Vec<u8>,
    pub entrants: Vec<EntrantRow>,
    /// The unfinished tournaments that the organiser, and the address, may have.
    pub most: i64,
}

pub struct EntrantRow {
    pub slot: i64,
    /// Empty for a built-in bot.
    pub player_id: String,
    pub is_invited: bool,
    /// `None` keeps the deck.
    pub deck: Option<String>,
}

#[derive(sqlx_macros::FromRow)]
pub struct TournamentRow {
    pub id: i64,
    pub code: String,
    pub organiser: String,
    pub address: String,
    pub revision: i64,
    pub body: Vec<u8>,
    pub keeper: Option<i64>,
}

/// The list of a tournament's games, on which its director is also told of changes to the tournament.
pub fn tournament_list(id: i64) -> String {
    format!("!{id:x}")
}

fn changes_of(id: i64, entrants: &[EntrantRow]) -> Vec<Change> {
    let players = entrants.iter().map(|entrant| entrant.player_id.clone()).filter(|player| !player.is_empty());
    players.chain([tournament_list(id)]).filter_map(|list| Change::on(&list, Item::Tournament(id))).collect()
}

/// Inside `on_pool!`: stores the entrants' rows and commits, if `$is_done`.
macro_rules! commit_with_entrants {
    ($store:expr, $transaction:ident, $is_done:expr, $id:expr, $entrants:expr) => {{
        let is_done = $is_done;
        if is_done {
            for entrant in $entrants {
                let save = sqlx::query(
                    "INSERT INTO entrants VALUES ($1, $2, $3, coalesce($4, ''))
                     ON CONFLICT (tournament_id, slot) DO UPDATE SET invitee = $3, deck = coalesce($4, entrants.deck)",
                );
                let invitee = if entrant.is_invited { &entrant.player_id[..] } else { "" };
                save.bind($id).bind(entrant.slot).bind(invitee).bind(&entrant.deck).execute(&mut *$transaction).await?;
            }
            announce!($store, $transaction, &changes_of($id, $entrants));
            $transaction.commit().await?;
            $store.tell(&changes_of($id, $entrants));
        } else {
            $transaction.rollback().await?;
        }
        is_done
    }};
}

impl Store {
    /// False if its id, request or code is there already, or its organiser has too many.
    pub async fn add_tournament(&self, new: &NewTournament) -> Result<bool> {
        let sql =
            "INSERT INTO tournaments (id, request, code, organiser, address, kind, revision, body, keeper, standings)
                   SELECT $1, $2, $3, $4, $5, $6, 0, $7, $8, substr($7, 1, 0) WHERE (
                       SELECT count(*) FROM tournaments WHERE keeper IS NOT NULL AND (organiser = $4 OR address = $5)
                   ) < $9 ON CONFLICT DO NOTHING";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let insert = sqlx::query(sql).bind(new.id).bind(&new.request).bind(&new.code).bind(&new.organiser);
            let insert = insert.bind(&new.address).bind(new.kind).bind(&new.body).bind(self.server_id()).bind(new.most);
            let added = insert.execute(&mut *transaction).await?.rows_affected() == 1;
            commit_with_entrants!(self, transaction, added, new.id, &new.entrants)
        }))
    }

    /// False if it has changed since that revision.
    pub async fn change_tournament(&self, id: i64, revision: i64, body: &[u8], rows: &[EntrantRow]) -> Result<bool> {
        let sql = "UPDATE tournaments SET body = $3, revision = revision + 1 WHERE id = $1 AND revision = $2";
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let changed = sqlx::query(sql).bind(id).bind(revision).bind(body).execute(&mut *transaction).await?;
            commit_with_entrants!(self, transaction, changed.rows_affected() == 1, id, rows)
        }))
    }

    /// Once nothing is left to do in it.
    pub async fn release_tournament(&self, id: i64) -> Result<()> {
        self.note_write(on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            sqlx::query("UPDATE tournaments SET keeper = NULL WHERE id = $1")
                .bind(id)
                .execute(&mut *transaction)
                .await?;
            let remove = sqlx::query_scalar("DELETE FROM entrants WHERE tournament_id = $1 RETURNING invitee").bind(id);
            let invitees: Vec<String> = remove.fetch_all(&mut *transaction).await?;
            let told = invitees.iter().filter(|invitee| !invitee.is_empty());
            let changes: Vec<_> = told.filter_map(|invitee| Change::on(invitee, Item::Tournament(id))).collect();
            announce!(self, transaction, &changes);
            transaction.commit().await?;
            self.tell(&changes);
        }))
    }

    /// The newest with an id of `last` or below.
    pub async fn tournaments_from(&self, last: i64, limit: i64) -> Result<Vec<TournamentRow>> {
        let sql = "SELECT id, code, organiser, address, revision, body, keeper FROM tournaments
                   WHERE id <= $1 ORDER BY id DESC LIMIT $2";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(last).bind(limit).fetch_all(pool).await?)
    }

    pub async fn tournament(&self, id: i64) -> Result<Option<TournamentRow>> {
        Ok(self.tournaments_from(id, 1).await?.pop().filter(|row| row.id == id))
    }

    /// Those of an organiser in which something is left to do.
    pub async fn directed_tournaments_of(&self, organiser: &str) -> Result<Vec<i64>> {
        let sql = "SELECT id FROM tournaments WHERE keeper IS NOT NULL AND organiser = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(organiser).fetch_all(pool).await?)
    }

    pub async fn standings(&self, id: i64) -> Result<Vec<u8>> {
        let sql = "SELECT standings FROM tournaments WHERE id = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(id).fetch_optional(pool).await?.unwrap_or_default())
    }

    pub async fn tournament_of_code(&self, code: &str) -> Result<Option<i64>> {
        let sql = "SELECT id FROM tournaments WHERE code = $1 AND code <> ''";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(code).fetch_optional(pool).await?)
    }

    pub async fn tournament_of_request(&self, request: &[u8]) -> Result<Option<i64>> {
        let sql = "SELECT id FROM tournaments WHERE request = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(request).fetch_optional(pool).await?)
    }

    /// The tournaments whose invitations a player has yet to answer.
    pub async fn invitations(&self, player: &str) -> Result<Vec<i64>> {
        let sql = "SELECT tournament_id FROM entrants WHERE invitee = $1";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(player).fetch_all(pool).await?)
    }

    pub async fn entrant_deck(&self, id: i64, slot: i64) -> Result<String> {
        let sql = "SELECT deck FROM entrants WHERE tournament_id = $1 AND slot = $2";
        on_pool!(self, read, |pool| {
            sqlx::query_scalar(sql).bind(id).bind(slot).fetch_optional(pool).await?.unwrap_or_default()
        })
    }

    /// The tournaments of these kinds that this server directs, with those that it takes over from the dead now.
    pub async fn kept_tournaments(&self, kinds: &[i64]) -> Result<Vec<i64>> {
        let kinds = comma_list(kinds);
        if let super::Backend::Postgres(postgres) = &self.backend {
            postgres.in_time(postgres.adopt_tournaments(&kinds)).await?;
        }
        let sql = "SELECT id FROM tournaments WHERE keeper = $1 AND $2 LIKE '%,' || kind || ',%'";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(self.server_id()).bind(&kinds).fetch_all(pool).await?)
    }
}
