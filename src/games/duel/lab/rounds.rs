//! Rounds of games, played on several threads.

use std::{
    num::NonZeroUsize,
    ops::{ControlFlow, Range},
    sync::Arc,
};

use super::{
    game::{Deal, GAMES_A_DEAL, Judge, Tally, starter_count},
    lineup::Lineup,
};
use crate::{
    arena::in_order,
    engine::{Rng, Seed},
    games::duel::cards::Card,
};

/// Whoever waits for the games.
pub trait Progress: Sync {
    /// Called once, before the first game.
    fn expect_at_most(&self, games: u64);
    fn add_played(&self, games: u64);
}

/// The results depend on the judge, the seed and the games, and never on the threads.
pub struct Lab<'a> {
    pub judge: Judge,
    pub seed: u64,
    /// Behind each figure, before they are rounded up to whole rounds.
    pub games: u64,
    pub threads: NonZeroUsize,
    pub progress: &'a dyn Progress,
}

/// What is picked for having done well has also been lucky, so no stage has a deal of another's.
#[derive(Clone, Copy)]
pub enum Stage {
    Measure,
    Screen,
    Shortlist,
    Confirm,
}

/// A deal against each starter deck.
#[derive(Clone, Copy)]
pub struct Round {
    pub seed: u64,
    pub stage: Stage,
    pub number: u64,
}

impl Round {
    pub fn games() -> u64 {
        starter_count() * GAMES_A_DEAL
    }

    /// For building its decks.
    pub fn rng(self) -> Rng {
        Seed::from_number(self.seed).bot_rng(self.stage as u32, self.number as u32)
    }

    pub fn deals(self) -> impl Iterator<Item = Deal> {
        let first = (((self.stage as u64) << 40) + self.number) * starter_count();
        (first..first + starter_count()).map(move |number| Deal { seed: self.seed, number })
    }
}

impl Lab<'_> {
    pub(super) fn rounds(&self) -> u64 {
        self.games.div_ceil(Round::games()).max(1)
    }

    pub fn games_a_figure(&self) -> u64 {
        self.rounds() * Round::games()
    }

    pub(super) fn play_deal(&self, deal: Deal, lineup: &Lineup, watched: Option<&Arc<Card>>) -> anyhow::Result<Tally> {
        let tally = deal.play(&self.judge, lineup, watched).map_err(|_| anyhow::anyhow!("the games were stopped"))?;
        self.progress.add_played(GAMES_A_DEAL);
        Ok(tally)
    }

    pub(super) fn play(&self, round: Round, lineup: &Lineup, watched: Option<&Arc<Card>>) -> anyhow::Result<Tally> {
        round.deals().try_fold(Tally::default(), |sum, deal| Ok(sum + self.play_deal(deal, lineup, watched)?))
    }

    pub(super) fn wins(&self, round: Round, lineup: &Lineup) -> anyhow::Result<u32> {
        Ok(self.play(round, lineup, None)?.won)
    }

    /// Does `job` for each subject in each round. `take` gets the subject's place and the result, in order.
    pub(super) fn each_round<Subject: Sync, T: Send>(
        &self,
        subjects: &[Subject],
        (stage, numbers): (Stage, Range<u64>),
        job: impl Fn(&Subject, Round) -> anyhow::Result<T> + Sync,
        mut take: impl FnMut(usize, T) + Send,
    ) -> anyhow::Result<()> {
        let count = subjects.len() as u64;
        let subject = |job: u64| (job % count) as usize;
        in_order::run(
            numbers.start * count..numbers.end * count,
            self.threads,
            || (),
            |(), at| job(&subjects[subject(at)], Round { seed: self.seed, stage, number: at / count }),
            |at, result| {
                take(subject(at), result);
                Ok(ControlFlow::Continue(()))
            },
        )
    }
}
