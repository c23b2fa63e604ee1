//! Cardhall hosts card games with hidden information over gRPC.
//!
//! - To host a game of your own, implement [`game::Game`] and hand it to an [`App`]. The [`conformance`] suite
//!   tests it.
//! - To write a bot, use the [`client`], or the generated messages and stubs in [`pb`].
//!
//! The feature `server`, which is on by default, holds all that needs tokio, tonic or sqlx. The feature `python` adds
//! `python_module!`, which makes a Python module of the simulator.

#![warn(missing_docs)]
// Without the server, the layers below it have no user in this crate.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod app;
mod arena;
mod bots;
pub mod conformance;
mod engine;
pub mod game;
mod games;
mod sim;
mod text;
mod training;
mod wire;

#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
pub mod client;
#[cfg(feature = "server")]
mod community;
#[cfg(feature = "server")]
mod hall;
#[cfg(feature = "server")]
mod scheduler;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "server")]
mod terminal;

#[cfg(feature = "python")]
#[doc(hidden)]
pub mod python;

pub use app::App;
#[cfg(feature = "server")]
pub use app::run;
pub use wire::pb;
