//! The games that a network learns from.

use std::sync::Arc;

use rand::RngExt;

use super::episode::Episode;
use crate::{
    arena::{InProcess, Schedule, Terms},
    bots::learning::{Bins, Census, Learner},
    engine::Rng,
    wire::{AnyBot, FeatureSpace, Position},
};

/// Far past the deals that the arena plays with the same seed, so that it measures on others.
const FIRST_DEAL: u64 = 1 << 62;
/// Games of random play that show which values the features take.
const CENSUS_GAMES: u64 = 200;

pub enum Opponent {
    /// The network plays every seat, and learns from each.
    Itself,
    Bot(Arc<dyn AnyBot>),
}

/// Where a network trains, and against whom.
pub struct Table {
    pub terms: Terms,
    pub space: FeatureSpace,
    /// Of [`Schedule::fixed_seats`].
    pub schedule: Schedule,
    /// Each game draws one, which takes all the other seats.
    pub opponents: Vec<Opponent>,
}

/// The network's results against bots.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub wins: f64,
    pub games: u64,
}

impl std::ops::AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.games += other.games;
    }
}

/// Plays one thread's games.
pub struct Games<'a> {
    table: &'a Table,
    dealer: InProcess<'a>,
    features: Vec<u8>,
    mask: Vec<u8>,
    ids: Vec<u32>,
}

impl<'a> Games<'a> {
    pub fn new(table: &'a Table) -> Self {
        let (features, mask) = (vec![0; table.space.feature_count], vec![0; table.space.action_count.div_ceil(8)]);
        Self { table, dealer: InProcess::new(&[], &table.terms), features, mask, ids: Vec::new() }
    }

    /// The inputs that suit this table.
    pub fn survey(&mut self) -> anyhow::Result<Bins> {
        let mut census = Census::new(self.features.len());
        for number in 0..CENSUS_GAMES {
            let (mut position, mut rng) = self.deal(number)?;
            while let Some(seat) = position.to_act().first() {
                self.observe(&mut *position, seat);
                census.add(&self.features);
                position.take_listed(seat, rng.random_range(0..self.ids.len()));
            }
        }
        Ok(census.bins())
    }

    /// Plays the game with this number, and adds what it teaches to `gradient`.
    pub fn play(
        &mut self,
        number: u64,
        Learner { bins, network, .. }: &Learner,
        entropy_weight: f32,
        gradient: &mut [f32],
    ) -> anyhow::Result<Score> {
        let (mut position, mut rng) = self.deal(number)?;
        let (seats, opponents) = (position.seat_count(), &self.table.opponents);
        let (own_seat, opponent) = (rng.random_range(0..seats), &opponents[rng.random_range(0..opponents.len())]);
        let mut episodes: Vec<_> = (0..seats).map(|_| Episode::default()).collect();
        while let Some(seat) = position.to_act().first() {
            let choice = match opponent {
                Opponent::Bot(bot) if seat != own_seat => bot.choose(&mut *position, seat, &mut rng),
                _ => {
                    self.observe(&mut *position, seat);
                    match &self.ids[..] {
                        [_] => 0,
                        ids => episodes[seat].choose(network, bins.inputs(&self.features), ids, &mut rng),
                    }
                }
            };
            position.take_listed(seat, choice);
        }
        let outcome = position.outcome().expect("nobody must act");
        for (seat, episode) in episodes.into_iter().enumerate() {
            episode.teach(outcome.win_share(seat), entropy_weight, network, gradient);
        }
        Ok(match opponent {
            Opponent::Itself => Score::default(),
            Opponent::Bot(_) => Score { wins: outcome.win_share(own_seat).into(), games: 1 },
        })
    }

    fn deal(&mut self, number: u64) -> anyhow::Result<(Box<dyn Position>, Rng)> {
        let fixture = self.table.schedule.fixture(FIRST_DEAL + number);
        Ok((self.dealer.deal(&fixture)?, fixture.bot_rng(0)))
    }

    fn observe(&mut self, position: &mut dyn Position, seat: usize) {
        self.features.fill(0);
        self.mask.fill(0);
        (self.table.space.observe)(position, seat, &mut self.features, &mut self.mask, &mut self.ids);
    }
}
