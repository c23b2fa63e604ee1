//! Reading the results of stored decks. `writer.rs` adds to them.

use std::ops::AddAssign;

use super::{Result, Store};

/// A row of `deck_records`. The fields are in the order of its key.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeckRecordKey {
    pub player_id: String,
    pub deck_id: String,
    pub cards: [u8; 32],
    pub against_players: bool,
}

#[derive(Clone, Copy, Default, sqlx_macros::FromRow)]
pub struct Results {
    pub wins: i64,
    pub losses: i64,
    pub draws: i64,
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

#[derive(sqlx_macros::FromRow)]
pub struct DeckRecordPart {
    pub has_these_cards: bool,
    pub against_players: bool,
    #[sqlx(flatten)]
    pub results: Results,
}

/// Ends the statement that adds to the rows.
macro_rules! or_add_to_deck_record {
    () => {
        " ON CONFLICT (player_id, deck_id, cards, against_players) DO UPDATE
          SET wins = deck_records.wins + excluded.wins, losses = deck_records.losses + excluded.losses,
              draws = deck_records.draws + excluded.draws"
    };
}
pub(super) use or_add_to_deck_record;

impl Store {
    /// Up to four sums. It reads a row or two for each list that has been played, however many games there were.
    pub async fn deck_record(&self, player: &str, id: &str, cards: &[u8]) -> Result<Vec<DeckRecordPart>> {
        let sql = "SELECT cards = $3 AS has_these_cards, against_players, CAST(sum(wins) AS BIGINT) AS wins,
                          CAST(sum(losses) AS BIGINT) AS losses, CAST(sum(draws) AS BIGINT) AS draws
                   FROM deck_records WHERE player_id = $1 AND deck_id = $2 GROUP BY 1, 2";
        on_pool!(self, read, |pool| sqlx::query_as(sql).bind(player).bind(id).bind(cards).fetch_all(pool).await?)
    }
}
