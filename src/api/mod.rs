//! The gRPC services: authenticate, convert, call the hall, map errors. Before them stand the listener and the
//! gate, which every request passes.

mod caller;
mod cork;
mod deadlines;
mod decks;
mod error;
mod forwarded;
mod games;
mod gate;
mod ladder;
mod limits;
mod metrics;
mod origins;
mod pages;
mod play;
mod players;
mod server;
mod services;
mod sim;
mod tls;
mod words;

pub use error::refusal;
pub use server::{Options, Server};
pub use tls::{MARKED_AS_AUTHORITY, is_about_authority};

/// What a unary call gives.
type Answer<T> = Result<tonic::Response<T>, tonic::Status>;
type Stream<T> = futures_util::stream::BoxStream<'static, Result<T, tonic::Status>>;

fn answer<T>(message: T) -> Answer<T> {
    Ok(tonic::Response::new(message))
}
