//! All that it takes to write a game.
//!
//! Only [`Game`] is required. [`Sample`], [`Features`], [`Words`] and [`Arrange`] are optional parts, which a
//! [`Definition`] hands to the platform. This is a whole game, in which each seat is dealt a card and bets on
//! whether it is the higher:
//!
//! ```
//! use cardhall::game::{Audience, Dealer, Game, NoEvents, Outcome, Seat, Seats, Seed, Setup, Sink, Viewer};
//!
//! #[derive(Clone)]
//! struct Higher {
//!     cards: [u8; 2],
//!     bets: Vec<bool>,
//! }
//!
//! impl Game for Higher {
//!     const NAME: &'static str = "higher";
//!     const SEATS: std::ops::RangeInclusive<usize> = 2..=2;
//!     type Action = bool;
//!     /// The own card, and the bets so far.
//!     type View = (Option<u8>, Vec<bool>);
//!     type Event = u8;
//!
//!     fn deal(_: &Setup, seed: &Seed, events: &mut impl Sink<u8>) -> Self {
//!         let mut deck = [1, 2, 3, 4, 5];
//!         Dealer::new(seed).shuffle(&mut deck);
//!         for seat in 0..2 {
//!             events.tell(Audience::Only(seat), || deck[seat]);
//!         }
//!         Self { cards: [deck[0], deck[1]], bets: Vec::new() }
//!     }
//!
//!     fn seat_count(&self) -> usize {
//!         2
//!     }
//!
//!     fn to_act(&self) -> Seats {
//!         if self.bets.len() < 2 { Seats::only(self.bets.len()) } else { Seats::NONE }
//!     }
//!
//!     fn legal_actions(&self, _: Seat, out: &mut Vec<bool>) {
//!         out.extend([false, true]);
//!     }
//!
//!     fn apply(&mut self, _: Seat, bet: bool, _: &mut impl Sink<u8>) {
//!         self.bets.push(bet);
//!     }
//!
//!     fn view(&self, viewer: Viewer) -> Self::View {
//!         (viewer.seat().map(|seat| self.cards[seat]), self.bets.clone())
//!     }
//!
//!     fn outcome(&self) -> Option<Outcome> {
//!         let is_right = |seat: Seat| self.bets[seat] == (self.cards[seat] > self.cards[1 - seat]);
//!         (self.bets.len() == 2).then(|| Outcome::highest_first(&[is_right(0), is_right(1)]))
//!     }
//! }
//!
//! let mut game = Higher::deal(&Setup::new::<Higher>(2), &Seed::from_number(1), &mut NoEvents);
//! game.apply(0, true, &mut NoEvents);
//! game.apply(1, true, &mut NoEvents);
//! assert!(game.outcome().is_some_and(|outcome| outcome.places().contains(&2)));
//!
//! let definition = cardhall::game::Definition::<Higher>::new().bot("bold", "Always bets.", |_, _, _| 1);
//! ```

/// The release of the crate `rand` that [`Rng`] belongs to.
pub use rand;

pub use crate::{
    engine::{
        Audience, Dealer, Features, Game, GameOption, Illegal, MAX_SEATS, NoEvents, Outcome, Rng, Sample, Seat, Seats,
        Seed, Setup, Sink, Viewer, deal_unseen,
        layout::{Arrange, Colour, Face, Layout, Zone},
        words::{Language, Reader, Words},
    },
    wire::Definition,
};

#[cfg(all(doctest, feature = "server"))]
#[doc = include_str!("../docs/words.md")]
struct PageOnWords;
