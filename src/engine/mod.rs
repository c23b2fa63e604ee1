//! What every game is: a pure state machine with hidden information. No I/O, no protobuf.

mod events;
mod features;
mod game;
pub mod layout;
mod outcome;
pub mod pace;
mod sample;
mod seat;
mod setup;
mod shuffle;
mod unseen;
pub mod words;

pub use events::{Audience, NoEvents, Sink};
pub use features::Features;
pub use game::{Game, Illegal, list_actions};
pub use outcome::Outcome;
pub use sample::{Infer, Sample};
pub use seat::{MAX_SEATS, Seat, Seats, Viewer};
pub use setup::{GameOption, Setup};
pub use shuffle::{Dealer, Seed};
pub use unseen::deal_unseen;

/// The generator for bots and sampling. Deals never come from it: see [`Dealer`].
pub type Rng = rand::rngs::Xoshiro256PlusPlus;
