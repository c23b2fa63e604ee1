//! Cardhall hosts card games with hidden information over gRPC.
//!
//! The public surface is the API itself, [`pb`], a [`client`] for it that retries, and the command line, [`run`].

mod api;
mod app;
mod bots;
mod cards;
mod cli;
pub mod client;
#[cfg(test)]
mod conformance;
mod engine;
mod games;
mod hall;
mod scheduler;
mod sim;
mod store;
mod terminal;
mod text;
mod wire;

pub use app::run;
pub use engine::{layout, words};
pub use wire::pb;
