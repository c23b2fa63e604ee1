use std::{collections::HashMap, time::Instant};

use arrayvec::ArrayVec;

use super::{DeckPlan, Fixture, Played, Table, Thinking};
use crate::{
    bots::{Playable, SharedBot},
    engine::{MAX_SEATS, NoEvents, Seed, Viewer},
};

/// A table for built-in bots, with no server.
pub struct InProcess<'a, G: Playable> {
    /// By contestant.
    bots: &'a [SharedBot<G>],
    decks: &'a DeckPlan,
    /// By the seats' decks.
    setups: HashMap<ArrayVec<usize, MAX_SEATS>, G::Setup>,
    legal: Vec<G::Action>,
}

impl<'a, G: Playable> InProcess<'a, G> {
    pub fn new(bots: &'a [SharedBot<G>], decks: &'a DeckPlan) -> Self {
        Self { bots, decks, setups: HashMap::new(), legal: Vec::new() }
    }
}

impl<G: Playable> Table for InProcess<'_, G> {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        let seats = fixture.seating.len();
        let setup = self.setups.entry(self.decks.choose(fixture)).or_insert_with_key(|chosen| {
            G::setup(seats, &chosen.iter().map(|&at| self.decks.decks()[at].clone()).collect::<Vec<_>>())
        });
        let mut game = G::deal(setup, &Seed::from_number(fixture.seed), &mut NoEvents);
        let mut rngs: ArrayVec<_, MAX_SEATS> = (0..seats).map(|seat| fixture.bot_rng(seat)).collect();
        let mut thinking = [Thinking::default(); MAX_SEATS];
        while let Some(seat) = game.to_act().first() {
            game.legal_actions(seat, &mut self.legal);
            let (view, started) = (game.view(Viewer::Seat(seat)), Instant::now());
            let choice = self.bots[fixture.seating[seat]].choose(&view, &self.legal, &mut rngs[seat]);
            thinking[seat].add_decision(started.elapsed());
            game.apply(seat, self.legal[choice], &mut NoEvents);
        }
        Ok(Played { outcome: game.outcome().expect("nobody must act"), thinking, forfeits: Vec::new() })
    }
}
