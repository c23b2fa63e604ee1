//! Cardhall hosts card games with hidden information over gRPC.
//!
//! The public surface is the API itself, [`pb`], with its generated clients, and the command line, [`run`].

mod api;
mod bots;
mod cards;
mod cli;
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

pub use cli::run;
pub use wire::pb;
