//! Ratings. The step that ends a rated game marks it, and one transaction counts it and clears the mark, so it
//! counts once whatever crashes in between.

mod lists;
mod rules;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use rules::Seat;
pub use rules::given_back;

use crate::{
    hall::{GameId, Hall, read_summary},
    store::{Rating, Standing},
    wire::{Kind, Result, pb},
};

/// Games that another server ended, or that a crash left, are found this soon.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

/// A built-in bot's rating has no uncertainty, and never moves.
pub fn fixed_rating(kind: &Kind, name: &str) -> Option<Rating> {
    Some(Rating { mean: kind.bots.iter().find(|bot| bot.name == name)?.rating?, uncertainty: 0.0 })
}

pub fn on_wire(rating: Rating) -> Option<pb::Rating> {
    Some(pb::Rating { mean: rating.mean, uncertainty: rating.uncertainty, score: rules::score(rating) })
}

pub fn proof_of(standing: &Standing) -> Option<pb::Proof> {
    let (rating, wins) = (on_wire(standing.against_built_in), standing.built_in_wins as u32);
    Some(pb::Proof { rating, wins, ceiling: rules::ceiling(standing) })
}

pub struct Ladder {
    hall: Arc<Hall>,
}

impl Ladder {
    pub(super) fn open(hall: Arc<Hall>) -> Arc<Self> {
        let ladder = Arc::new(Self { hall });
        tokio::spawn(ladder.clone().keep_rating());
        ladder
    }

    async fn keep_rating(self: Arc<Self>) {
        while !self.hall.is_closing() {
            if !self.rate_finished_games().await.unwrap_or(false) {
                tokio::time::timeout(LOOK_AGAIN, self.hall.rated_game_ended.notified()).await.ok();
            }
        }
    }

    /// Tells whether it counted any.
    async fn rate_finished_games(&self) -> Result<bool> {
        let mut has_rated = false;
        for (id, stored) in &self.hall.store.games_to_rate().await? {
            let pb::GameSummary { kind, seats, result, .. } = read_summary(GameId(*id), stored);
            // It waits for a program that has the game, and so knows the ratings of its bots.
            let Ok(kind) = self.hall.registry.kind(kind) else { continue };
            let places = result.unwrap_or_default().places;
            let players: Vec<_> =
                seats.iter().map(|seat| (!seat.built_in).then_some(seat.player_id.as_str())).collect();
            let table = |standings: &[Standing]| -> Vec<Seat> {
                let seat = |(seat, &standing): (&pb::SeatInfo, &Standing)| match seat.built_in {
                    // This program may no longer have the bot.
                    true => Seat::BuiltIn(fixed_rating(kind, &seat.name).unwrap_or(rules::NEWCOMER.rating)),
                    false => Seat::Player(standing),
                };
                seats.iter().zip(standings).map(seat).collect()
            };
            let wins = |standings: &[Standing]| rules::wins_among_established(&table(standings), &places);
            let rate =
                |seat: usize, standings: &[Standing]| rules::rate(seat, standings[seat], &table(standings), &places);
            self.hall.store.rate_game((*id, kind.id.into()), &players, rules::NEWCOMER, wins, rate).await?;
            has_rated = true;
        }
        Ok(has_rated)
    }
}
