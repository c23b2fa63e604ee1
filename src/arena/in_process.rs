use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
    time::Instant,
};

use arrayvec::ArrayVec;

use super::{DeckPlan, Fixture, Played, Runner, Thinking};
use crate::{
    engine::{MAX_SEATS, Seed, Setup},
    wire::{AnyBot, Kind, Options},
};

/// What every game of a contest is dealt from.
pub struct Terms {
    pub kind: &'static Kind,
    pub options: Options,
    pub decks: DeckPlan,
}

impl Terms {
    /// With the default options, and with the starter decks in turn if the game has decks.
    pub fn usual(kind: &'static Kind) -> Self {
        let starters = kind.decks.as_ref().map(|rules| rules.starters().iter().map(|starter| starter.deck.clone()));
        let decks = starters.map_or(DeckPlan::NoDecks, |starters| DeckPlan::BySeat(starters.collect()));
        Self { kind, options: Options::new(), decks }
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
}

impl Runner for InProcess<'_> {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        let (Terms { kind, options, decks }, seats) = (self.terms, fixture.seating.len());
        let setup = match self.setups.entry(decks.choose(fixture)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let chosen: Vec<_> = new.key().iter().map(|&at| decks.decks()[at].clone()).collect();
                new.insert(kind.setup(seats, options, &chosen)?)
            }
        };
        let mut position = (kind.deal)(setup, &Seed::from_number(fixture.seed), None);
        let mut rngs: ArrayVec<_, MAX_SEATS> = (0..seats).map(|seat| fixture.bot_rng(seat)).collect();
        let mut thinking = [Thinking::default(); MAX_SEATS];
        while let Some(seat) = position.to_act().first() {
            let started = Instant::now();
            let choice = self.bots[fixture.seating[seat]].choose(&mut *position, seat, &mut rngs[seat]);
            thinking[seat].add_decision(started.elapsed());
            position.take_listed(seat, choice);
        }
        Ok(Played { outcome: position.outcome().expect("nobody must act"), thinking, forfeits: Vec::new() })
    }
}

/// Plays a contest of the bots with these names.
#[cfg(test)]
pub fn play(terms: &Terms, names: &[&str], contest: &super::Contest, threads: usize) -> super::Standings {
    let bots: Vec<_> = names.iter().map(|name| terms.kind.bot(name, crate::bots::Trust::Operator).unwrap()).collect();
    contest.run(threads.try_into().unwrap(), || InProcess::new(&bots, terms), |_| {}).unwrap()
}
