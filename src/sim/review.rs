//! Judges a seat's decisions against those of `best`, from that seat's views alone.

use std::sync::Arc;

use rand::SeedableRng;

use crate::{
    bots::Trust,
    engine::{Rng, Seat, Viewer, pace},
    wire::{AnyBot, Kind, Position, Result, pb, words::Narrator},
};

/// For one decision. A long game gets fewer deals, and so a wider margin.
const MOST_DEALS: usize = 400;
const MOST_STEPS: usize = 60_000;
/// A chance that is compared with no other may be rougher, and gets this many times less work.
const ROUGHER: usize = 4;
const Z_95: f64 = 1.96;

pub struct Reviewer {
    kind: &'static Kind,
    best: Arc<dyn AnyBot>,
    /// Plays every seat to the end.
    finisher: Arc<dyn AnyBot>,
    /// Also where the seat did as `best` would.
    pub estimates_all: bool,
}

impl Reviewer {
    /// `find` builds one of the game's bots.
    pub fn new(kind: &'static Kind, find: impl Fn(&str) -> Result<Arc<dyn AnyBot>>) -> Result<Self> {
        if !kind.has_sample() {
            return Err(kind.lacks("`sample`", "a review"));
        }
        Ok(Self { kind, best: find("best")?, finisher: find(kind.finisher)?, estimates_all: false })
    }

    pub fn own(kind: &'static Kind) -> Result<Self> {
        Self::new(kind, |name| kind.bot(name, Trust::Operator))
    }

    /// `view` is the seat's just before it took `played`. `None` if it had no choice. The answer depends on these two
    /// alone, and so tells nothing of the hidden cards.
    pub fn judge(&self, view: &pb::View, played: &pb::Action) -> Result<Option<pb::ReviewedDecision>> {
        let Some(decision) = view.decision.as_ref().filter(|decision| decision.legal_actions.len() > 1) else {
            return Ok(None);
        };
        let mut rng = Rng::seed_from_u64(view.version.into());
        let best = &decision.legal_actions[self.kind.choose(&*self.best, view, &mut rng)?];
        pace::pause()?;
        let is_estimated = best != played || self.estimates_all;
        let estimate = is_estimated.then(|| self.compare(view, [played, best], &mut rng)).transpose()?;
        Ok(Some(pb::ReviewedDecision {
            version: view.version,
            decision_id: decision.id,
            played: Some(played.clone()),
            best: Some(best.clone()),
            estimate,
            ..Default::default()
        }))
    }

    /// Both actions meet the same deals, so that luck cancels out between them.
    fn compare(&self, view: &pb::View, [played, best]: [&pb::Action; 2], rng: &mut Rng) -> Result<pb::ReviewEstimate> {
        let seat = view.seat() as Seat;
        let sample = self.kind.belief(view, Viewer::Seat(seat))?;
        let (mut steps, mut shares) = (0, Vec::new());
        let rougher = if played == best { ROUGHER } else { 1 };
        while shares.len() < MOST_DEALS / rougher && (steps < MOST_STEPS / rougher || shares.len() < 2) {
            let (deal, luck) = (sample(rng), Rng::from_rng(rng));
            let mut share_after = |action| self.finish(deal.clone(), seat, action, luck.clone(), &mut steps);
            let share = share_after(played)?;
            shares.push([share, if played == best { share } else { share_after(best)? }]);
        }
        let count = shares.len() as f64;
        let [played_chance, best_chance] = [0, 1].map(|at| shares.iter().map(|pair| pair[at]).sum::<f64>() / count);
        let spread: f64 =
            shares.iter().map(|[played, best]| (best - played - (best_chance - played_chance)).powi(2)).sum();
        let margin = Z_95 * (spread / (count - 1.0) / count).sqrt();
        Ok(pb::ReviewEstimate { played_chance, best_chance, margin, deals: shares.len() as u32 })
    }

    /// The seat's share of first place.
    fn finish(
        &self,
        mut position: Box<dyn Position>,
        own: Seat,
        action: &pb::Action,
        mut rng: Rng,
        steps: &mut usize,
    ) -> Result<f64> {
        position.take(own, action, None)?;
        while let Some(seat) = position.to_act().first() {
            let chosen = self.finisher.choose(&mut *position, seat, &mut rng);
            position.take_listed(seat, chosen);
            *steps += 1;
            if self.finisher.is_quick() { pace::pause_at(*steps)? } else { pace::pause()? }
        }
        Ok(position.outcome().expect("a game in which nobody must act is over").win_share(own).into())
    }
}

/// Fills in the labels of both actions.
pub fn label(narrator: Narrator, view: &pb::View, reviewed: &mut pb::ReviewedDecision) {
    let [played, best] = [&reviewed.played, &reviewed.best].map(|action| action.clone().unwrap_or_default());
    (reviewed.played_label, reviewed.best_label) = (narrator.label(view, &played), narrator.label(view, &best));
}
