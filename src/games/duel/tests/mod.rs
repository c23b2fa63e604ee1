mod abilities;
mod battle;
pub mod golden;
mod opening;
mod payment;
mod play;
pub mod random_cards;
pub mod scene;
mod secrets;
mod turn;
mod verbs;

use super::Duel;

crate::conformance::suite!(Duel, games = 160);
