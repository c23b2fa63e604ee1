//! One deal of the lab: a lineup against a starter deck, once from each seat.

use std::{ops::Add, sync::Arc};

use super::lineup::Lineup;
use crate::{
    arena::{Fixture, Schedule},
    bots::Trust,
    engine::{
        Game, NoEvents, Rng, Seat, Seed,
        pace::{self, Stop},
    },
    games::duel::{
        Action, Duel, Phase, Piece,
        bots::greedy,
        cards::{Card, CardList, Deck, ability::Zone},
    },
    wire::{self, AnyBot, Kind, PositionOf},
};

pub const GAMES_A_DEAL: u64 = 2;

/// The bot that plays both seats.
#[derive(Clone)]
pub enum Judge {
    /// It reads nothing hidden, so it is spared the making of a view, which is most of its time.
    Greedy,
    Other(Arc<dyn AnyBot>),
}

impl Judge {
    pub fn named(kind: &Kind, spec: &str, trust: Trust) -> wire::Result<Self> {
        let is_greedy = kind.bots.iter().any(|bot| bot.name == spec && bot.spec == "greedy");
        Ok(if is_greedy { Self::Greedy } else { Self::Other(kind.bot(spec, trust)?) })
    }

    fn choose(&self, position: &mut PositionOf<Duel>, seat: Seat, rng: &mut Rng) -> Action {
        let at = match self {
            Self::Greedy => {
                position.game.list(seat, 1, &mut position.listed);
                greedy::choose(&position.game, seat, &position.listed, rng)
            }
            Self::Other(bot) => bot.choose(position, seat, rng),
        };
        position.listed[at]
    }
}

/// Counts of games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub won: u32,
    /// The watched card was in the hand, after any mulligan.
    pub drawn: u32,
    pub played: u32,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { won: self.won + other.won, drawn: self.drawn + other.drawn, played: self.played + other.played }
    }
}

/// The deals of a seed go through the starter decks in turn.
#[derive(Clone, Copy)]
pub struct Deal {
    pub seed: u64,
    pub number: u64,
}

impl Deal {
    /// The opponent's place among the starter decks.
    pub fn starter(self) -> usize {
        (self.number % starter_count()) as usize
    }

    /// It pauses at each decision.
    pub fn play(self, judge: &Judge, lineup: &Lineup, watched: Option<&Arc<Card>>) -> Result<Tally, Stop> {
        let (shipped, schedule) = (CardList::shipped(), Schedule::rotations(2, self.seed));
        let game = OneGame { judge, lineup, opponent: &shipped.starters()[self.starter()].deck, watched };
        let mut tally = Tally::default();
        for nth in 0..GAMES_A_DEAL {
            game.play(&schedule.fixture(self.number * GAMES_A_DEAL + nth), &mut tally)?;
        }
        Ok(tally)
    }
}

pub fn starter_count() -> u64 {
    CardList::shipped().starters().len() as u64
}

struct OneGame<'a> {
    judge: &'a Judge,
    lineup: &'a Lineup,
    opponent: &'a Deck,
    watched: Option<&'a Arc<Card>>,
}

impl OneGame<'_> {
    /// The lineup is the fixture's first contestant.
    fn play(&self, fixture: &Fixture<'_>, tally: &mut Tally) -> Result<(), Stop> {
        let own = usize::from(fixture.seating[0] != 0);
        let game =
            Duel::deal(&self.lineup.against(self.opponent, own), &Seed::from_number(fixture.seed), &mut NoEvents);
        let mut position = PositionOf { game, listed: Vec::new() };
        let mut rngs = [0, 1].map(|seat| fixture.bot_rng(seat));
        let (mut drawn, mut played) = (false, false);
        while let Some(seat) = position.game.to_act().first() {
            let action = self.judge.choose(&mut position, seat, &mut rngs[seat]);
            pace::pause()?;
            let duel = &mut position.game;
            if let Some(watched) = self.watched.filter(|_| seat == own && duel.phase() != Phase::Mulligan) {
                let hand = duel.player(own).zone(Zone::Hand);
                let is_watched = |piece: &Piece| Arc::ptr_eq(&duel.definition(piece).card, watched);
                drawn = drawn || hand.iter().any(is_watched);
                played |= matches!(action, Action::Play { card, .. } if is_watched(&hand[usize::from(card)]));
            }
            duel.apply(seat, action, &mut NoEvents);
        }
        tally.won += u32::from(position.game.outcome().is_some_and(|outcome| outcome.places()[own] == 1));
        tally.drawn += u32::from(drawn);
        tally.played += u32::from(played);
        Ok(())
    }
}
