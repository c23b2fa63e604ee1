mod abilities;
mod battle;
pub mod golden;
mod guidance;
mod opening;
mod payment;
mod play;
pub mod random_cards;
pub mod scene;
mod secrets;
mod turn;
mod verbs;

crate::conformance::built_in::tests!(crate::games::duel::audit::suite());
