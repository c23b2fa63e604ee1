use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
    time::Instant,
};

use arrayvec::ArrayVec;

use super::{DeckPlan, Fixture, Played, Runner, Thinking, pauses};
use crate::{
    engine::{MAX_SEATS, Seat, Seed, Setup},
    wire::{AnyBot, Choice, Kind, Options, Position, pb},
};

/// What every game of a contest is dealt from.
pub struct Terms {
    pub kind: &'static Kind,
    pub options: Options,
    pub decks: DeckPlan,
    pub keeps_steps: bool,
}

#[cfg(test)]
impl Terms {
    pub fn usual(kind: &'static Kind) -> Self {
        Self { kind, options: Options::new(), decks: DeckPlan::usual(kind), keeps_steps: false }
    }
}

/// Plays games of built-in bots, with no server.
pub struct InProcess<'a> {
    /// By contestant.
    bots: &'a [Arc<dyn AnyBot>],
    terms: &'a Terms,
    /// By the seats' decks.
    setups: HashMap<ArrayVec<usize, MAX_SEATS>, Setup>,
}

impl<'a> InProcess<'a> {
    pub fn new(bots: &'a [Arc<dyn AnyBot>], terms: &'a Terms) -> Self {
        Self { bots, terms, setups: HashMap::new() }
    }

    pub fn deal(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Box<dyn Position>> {
        let (Terms { kind, options, decks, .. }, seats) = (self.terms, fixture.seating.len());
        let setup = match self.setups.entry(decks.choose(fixture)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let chosen: Vec<_> = new.key().iter().map(|&at| decks.decks()[at].clone()).collect();
                new.insert(kind.setup(seats, options, &chosen)?)
            }
        };
        Ok((kind.deal)(setup, &Seed::from_number(fixture.seed), None))
    }

    /// Shows `on_choice` each position with the seat that acts in it, just before its choice is taken.
    pub fn play_showing(
        &mut self,
        fixture: &Fixture<'_>,
        mut on_choice: impl FnMut(&dyn Position, Seat, Choice) -> anyhow::Result<()>,
    ) -> anyhow::Result<Played> {
        let (mut position, seats) = (self.deal(fixture)?, fixture.seating.len());
        let mut rngs: ArrayVec<_, MAX_SEATS> = (0..seats).map(|seat| fixture.bot_rng(seat)).collect();
        let mut thinking = [Thinking::default(); MAX_SEATS];
        while let Some(seat) = position.to_act().first() {
            let started = Instant::now();
            let choice = self.bots[fixture.seating[seat]].choose(&mut *position, seat, &mut rngs[seat]);
            thinking[seat].add_decision(pauses::awake_since(started));
            on_choice(&*position, seat, Choice::Index(choice as u32))?;
            position.take_listed(seat, choice);
        }
        let outcome = position.outcome().expect("nobody must act");
        Ok(Played { outcome, thinking, forfeits: Vec::new(), steps: Vec::new() })
    }
}

impl Runner for InProcess<'_> {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        let (keeps_steps, mut steps) = (self.terms.keeps_steps, Vec::new());
        let played = self.play_showing(fixture, |position, seat, choice| {
            if keeps_steps {
                let action = Some(position.resolve(seat, &choice)?);
                steps.push(pb::Step { seat: seat as u32, action, ..Default::default() });
            }
            Ok(())
        })?;
        Ok(Played { steps, ..played })
    }
}

/// Plays a contest of the bots with these names.
#[cfg(test)]
pub fn play(terms: &Terms, names: &[&str], contest: &super::Contest, threads: usize) -> super::Standings {
    let bots: Vec<_> = names.iter().map(|name| terms.kind.bot(name, crate::bots::Trust::Operator).unwrap()).collect();
    contest.run(threads.try_into().unwrap(), || InProcess::new(&bots, terms)).unwrap()
}
