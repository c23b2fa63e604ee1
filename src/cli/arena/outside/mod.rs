//! Games with outside bots, played over gRPC on a server within this process.
//!
//! The arena holds every seat's token. It hands some to programs, and plays the built-in bots' seats itself, so
//! those bots have no cap, may read files, and choose as they would without a server.

mod game;
mod venue;

use std::{collections::HashMap, time::Duration};

use futures_util::future::join_all;

use self::game::{LiveGame, Occupant};
pub use self::venue::{Timeouts, Venue};
use crate::{
    arena::{Fixture, Played, Runner, Terms},
    cli::shared::{
        entrants::{Entrants, Player},
        interrupt,
        program::{Program, TIME_TO_END},
    },
};

/// Plays one thread's games, with its own processes.
pub struct OverGrpc<'a> {
    venue: &'a Venue,
    entrants: &'a Entrants,
    terms: &'a Terms,
    /// By entrant, and by which of its seats in one game: a process plays one seat at a time.
    programs: HashMap<(usize, usize), Program>,
}

impl<'a> OverGrpc<'a> {
    pub fn new(venue: &'a Venue, entrants: &'a Entrants, terms: &'a Terms) -> Self {
        Self { venue, entrants, terms, programs: HashMap::new() }
    }
}

impl Runner for OverGrpc<'_> {
    fn play(&mut self, fixture: &Fixture<'_>) -> anyhow::Result<Played> {
        let key = |seat: usize| {
            let entrant = fixture.seating[seat];
            (entrant, fixture.seating[..seat].iter().filter(|&&earlier| earlier == entrant).count())
        };
        let occupant = |(seat, &entrant): (usize, &usize)| match &self.entrants.players[entrant] {
            Player::BuiltIn(bot) => Occupant::BuiltIn(&**bot, fixture.bot_rng(seat)),
            Player::Program(launch) => Occupant::Program(Box::new(
                self.programs.remove(&key(seat)).unwrap_or_else(|| Program::new(launch, &self.venue.address)),
            )),
        };
        let mut occupants: Vec<_> = fixture.seating.iter().enumerate().map(occupant).collect();
        let game = async {
            let game = LiveGame::create(self.venue, self.terms, fixture).await?;
            game.play(fixture, &self.entrants.labels, &mut occupants).await
        };
        let played = self.venue.runtime.block_on(async {
            tokio::select! {
                played = game => played,
                interrupted = interrupt::wait() => Err(interrupted.into()),
            }
        });
        for (seat, occupant) in occupants.into_iter().enumerate() {
            if let Occupant::Program(program) = occupant {
                self.programs.insert(key(seat), *program);
            }
        }
        played
    }
}

impl Drop for OverGrpc<'_> {
    fn drop(&mut self) {
        let time = if interrupt::check().is_err() { Duration::ZERO } else { TIME_TO_END };
        let dismissals = self.programs.drain().map(|(_, program)| program.dismiss(time));
        self.venue.runtime.block_on(join_all(dismissals));
    }
}
