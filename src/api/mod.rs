//! The gRPC services: authenticate, convert, call the hall, map errors. Before them stand the listener and the
//! gate, which every request passes.

mod accounts;
mod answer;
mod asked;
mod caller;
mod challenges;
mod cork;
mod deadlines;
mod error;
mod forwarded;
mod games;
mod gate;
mod hosted;
mod inbox;
mod ladder;
mod limits;
mod metrics;
mod models;
mod origins;
mod pages;
mod play;
mod players;
mod profiles;
mod reviews;
mod routes;
mod seats;
mod server;
mod services;
mod sim;
mod tls;
mod tournaments;
mod unread;

pub use answer::{Answer, answer};
pub use caller::{anonymous, identify};
pub(crate) use hosted::limited;
pub use hosted::{GameServices, Hosted};
pub use limits::Limits;
pub use origins::Origins;
pub use routes::Routes;
pub use server::{Options, Server};
pub use sim::SimLimits;
pub use tls::{MARKED_AS_AUTHORITY, Tls, cryptography, is_about_authority};
