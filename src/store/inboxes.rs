//! Who is online, and which of a bot's inboxes plays which of its games.

use sqlx::AssertSqlSafe;

use super::{Change, Dialect, Item, ListedGame, Player, Result, Store, changes::announce, placeholders};

#[derive(Clone, sqlx_macros::FromRow)]
pub struct InboxRow {
    pub id: i64,
    pub stream: i64,
    pub owner: String,
    pub places: i64,
    /// As `comma_list` writes them.
    pub kinds: String,
    pub offer: Option<Vec<u8>>,
}

impl InboxRow {
    pub fn kinds(&self) -> impl Iterator<Item = i32> {
        self.kinds.split(',').filter_map(|kind| kind.parse().ok())
    }
}

pub enum InboxWrite {
    /// Takes the place of an inbox with the same id. Gives its id, unless its owner has `most` others.
    Open {
        row: InboxRow,
        most: i64,
    },
    Close(InboxRow),
    /// Closes those that this server had before it was restarted.
    CloseAll,
    /// Gives the inbox that plays a game. If it has none, it gets the least busy of those that take new games.
    Assign {
        owner: String,
        game: i64,
    },
}

#[derive(sqlx_macros::FromRow)]
pub struct InboxGame {
    #[sqlx(flatten)]
    pub game: ListedGame,
    /// In Unix milliseconds.
    pub changed: i64,
    /// The open inbox that plays it.
    pub inbox: Option<i64>,
}

#[derive(sqlx_macros::FromRow)]
pub struct OnlineBot {
    #[sqlx(flatten)]
    pub player: Player,
    pub name_key: String,
}

const OPEN: &str = "
    INSERT INTO inboxes (id, stream, server, owner, places, kinds, offer)
    SELECT $1, $2, $3, $4, $5, $6, $7 WHERE (SELECT count(*) FROM inboxes WHERE owner = $4 AND id <> $1) < $8
    RETURNING id";

const ASSIGN: &str = "
    UPDATE listings SET inbox = coalesce((SELECT id FROM inboxes WHERE id = listings.inbox), (
        SELECT id FROM inboxes LEFT JOIN (
            SELECT inbox AS busy, count(*) AS games FROM listings WHERE list = $2 AND status IN (2, 3) GROUP BY inbox
        ) AS loads ON busy = id
        WHERE owner = $2 AND places > 0
          AND kinds LIKE '%,' || (SELECT kind FROM listings WHERE game_id = $1 AND list = $2) || ',%'
        ORDER BY offer IS NULL, coalesce(games, 0) * 1.0 / places, random() LIMIT 1))
    WHERE game_id = $1 AND list = $2 RETURNING inbox";

impl Store {
    /// One transaction. Gives each write's inbox.
    pub async fn write_inboxes(&self, writes: &[InboxWrite]) -> Result<Vec<Option<i64>>> {
        let mut changes = Vec::new();
        let inboxes = on_pool!(self, write, |pool| {
            let mut transaction = pool.begin_with(Db::BEGIN_ALONE).await?;
            let mut inboxes = Vec::new();
            for write in writes {
                let query = match write {
                    InboxWrite::Open { row, most } => {
                        let replace = sqlx::query("DELETE FROM inboxes WHERE id = $1").bind(row.id);
                        if replace.execute(&mut *transaction).await?.rows_affected() > 0 {
                            changes.extend(Change::on(&row.owner, Item::Inboxes));
                        }
                        let open = sqlx::query_scalar(OPEN).bind(row.id).bind(row.stream).bind(self.server_id());
                        open.bind(&row.owner).bind(row.places).bind(&row.kinds).bind(&row.offer).bind(most)
                    }
                    InboxWrite::Close(row) => {
                        changes.extend(Change::on(&row.owner, Item::Inboxes).filter(|_| row.places > 0));
                        let close = sqlx::query_scalar("DELETE FROM inboxes WHERE id = $1 AND stream = $2");
                        close.bind(row.id).bind(row.stream)
                    }
                    InboxWrite::CloseAll => {
                        sqlx::query_scalar("DELETE FROM inboxes WHERE server = $1").bind(self.server_id())
                    }
                    InboxWrite::Assign { owner, game } => sqlx::query_scalar(ASSIGN).bind(game).bind(owner),
                };
                let inbox: Vec<Option<i64>> = query.fetch_all(&mut *transaction).await?;
                inboxes.push(inbox.first().copied().flatten());
            }
            announce!(self, transaction, &changes);
            transaction.commit().await?;
            inboxes
        })?;
        self.tell(&changes);
        Ok(inboxes)
    }

    /// The latest first.
    pub async fn inboxes_of(&self, owners: &[&str]) -> Result<Vec<InboxRow>> {
        let sql = format!(
            "SELECT id, stream, owner, places, kinds, offer FROM inboxes WHERE owner IN ({}) ORDER BY stream DESC",
            placeholders(owners.len())
        );
        on_pool!(self, read, |pool| {
            let query = sqlx::query_as(AssertSqlSafe(sql.as_str()));
            owners.iter().fold(query, |query, owner| query.bind(owner)).fetch_all(pool).await?
        })
    }

    /// The row is still this stream's, and the key, if it was opened with one, still its player's.
    pub async fn is_inbox_open(&self, row: &InboxRow, key_hash: Option<&[u8]>) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM inboxes WHERE id = $1 AND stream = $2
                       AND ($3 IS NULL OR EXISTS (SELECT 1 FROM players WHERE key_hash = $3 AND NOT banned)))";
        on_pool!(self, read, |pool| {
            sqlx::query_scalar(sql).bind(row.id).bind(row.stream).bind(key_hash).fetch_one(pool).await?
        })
    }

    /// The ids of a list's games that have started and are not over.
    pub async fn games_in_play(&self, list: &str) -> Result<Vec<i64>> {
        let sql = "SELECT game_id FROM listings WHERE list = $1 AND status IN (2, 3)";
        on_pool!(self, read, |pool| sqlx::query_scalar(sql).bind(list).fetch_all(pool).await?)
    }

    pub async fn inbox_game(&self, list: &str, game: i64) -> Result<Option<InboxGame>> {
        let sql = "SELECT id, secrets, owner, summary, changed, (SELECT id FROM inboxes WHERE id = inbox) AS inbox
                   FROM games, listings WHERE id = $1 AND game_id = $1 AND list = $2";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(game).bind(list).fetch_optional(pool).await?)
    }

    /// The bots that take challenges, by name. Of any kind if `kind` is 0.
    pub async fn online_bots(
        &self,
        kind: i64,
        with_models: bool,
        after_name_key: &str,
        limit: i64,
    ) -> Result<Vec<OnlineBot>> {
        let sql = "SELECT id, name, bot, name_key FROM (
                       SELECT owner FROM inboxes
                       WHERE places > 0 AND offer IS NOT NULL AND ($1 = 0 OR kinds LIKE '%,' || $1 || ',%')
                       UNION SELECT player_id FROM models WHERE $4 AND retired IS NULL AND $1 IN (0, kind)
                   ) AS online CROSS JOIN players WHERE id = owner AND NOT banned AND name_key > $2
                   ORDER BY name_key LIMIT $3";
        on_pool!(self, read, |pool| {
            sqlx::query_as(sql).bind(kind).bind(after_name_key).bind(limit).bind(with_models).fetch_all(pool).await?
        })
    }
}
