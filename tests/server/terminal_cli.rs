//! `cardhall play`, `watch`, `games` and `ladder`, as a person runs them.

mod alone;
mod designer;
mod together;
pub mod user;
