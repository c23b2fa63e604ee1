mod abilities;
mod battle;
mod choices;
pub mod golden;
mod guidance;
mod opening;
mod payment;
mod play;
pub mod random_cards;
pub mod scene;
mod secrets;
mod standing;
mod turn;
mod verbs;
mod waiting;

crate::conformance::built_in::tests!(crate::games::duel::audit::suite());
