//! `cardhall play`, `watch`, `games` and `ladder`, as a person runs them.

mod alone;
mod together;
pub mod user;
