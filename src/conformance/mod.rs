//! The checks that every game must pass, for its own tests.
//!
//! A [`Suite`] plays seeded random games at every seat count and over each option's range, and looks at every step.
//! The rules alone are enough. Each optional part in the [`Definition`](crate::game::Definition) adds its checks, and
//! an [`Audit`] adds the leak test. `docs/adding-a-game.md` lists the checks.
//!
//! ```
//! use cardhall::{conformance::Suite, game::*};
//!
//! /// Each seat is dealt a card. Seat 0 keeps its own or swaps them, and the higher card wins.
//! #[derive(Clone)]
//! struct Swap {
//!     cards: [u8; 3],
//!     is_over: bool,
//! }
//!
//! impl Game for Swap {
//!     const NAME: &'static str = "swap";
//!     const SEATS: std::ops::RangeInclusive<usize> = 2..=2;
//!     type Action = bool;
//!     type View = Option<u8>;
//!     type Event = ();
//!
//!     fn deal(_: &Setup, seed: &Seed, _: &mut impl Sink<()>) -> Self {
//!         let mut cards = [1, 2, 3];
//!         Dealer::new(seed).shuffle(&mut cards);
//!         Self { cards, is_over: false }
//!     }
//!     fn seat_count(&self) -> usize {
//!         2
//!     }
//!     fn to_act(&self) -> Seats {
//!         if self.is_over { Seats::NONE } else { Seats::only(0) }
//!     }
//!     fn legal_actions(&self, _: Seat, out: &mut Vec<bool>) {
//!         out.extend([false, true]);
//!     }
//!     fn apply(&mut self, _: Seat, swaps: bool, _: &mut impl Sink<()>) {
//!         self.cards.swap(0, usize::from(swaps));
//!         self.is_over = true;
//!     }
//!     fn view(&self, viewer: Viewer) -> Option<u8> {
//!         viewer.seat().map(|seat| self.cards[seat])
//!     }
//!     fn outcome(&self) -> Option<Outcome> {
//!         self.is_over.then(|| Outcome::highest_first(&self.cards[..2]))
//!     }
//! }
//!
//! // In a `#[test]`:
//! Suite::new(Definition::<Swap>::new()).run();
//! ```
//!
//! `CARDHALL_SUITE_SCALE=10` plays ten times the games. `CARDHALL_WRITE_GOLDEN=1` writes the transcript.

mod audit;
#[cfg(test)]
pub(crate) mod built_in;
mod form;
mod mutate;
#[cfg(test)]
mod planted;
mod revelations;
mod rules;
mod sampling;
mod secrets;
mod sight;
mod strangers;
mod subject;
mod suite;
mod transcript;
mod walk;
mod words;

pub use audit::Audit;
pub use suite::Suite;
