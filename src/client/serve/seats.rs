//! One seat of a bot that stays online, from its first turn to the line in the log.

use std::{sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use tonic::Code;

use super::options::Log;
use crate::{
    client::{Error, Seat},
    text::clean_json,
    wire::{pb, to_json},
};

const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(1);

/// Plays a seat until its game is over or it has left, and gives the view then.
pub type PlaySeat = Arc<dyn Fn(Seat) -> BoxFuture<'static, Result<pb::View, Failure>> + Send + Sync>;

pub enum Failure {
    /// The bot could not move in this view, and loses the game.
    Bot {
        why: String,
        view: Box<pb::View>,
    },
    Call(Error),
}

impl Failure {
    pub fn of_bot(why: String, view: pb::View) -> Self {
        Self::Bot { why, view: Box::new(view) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Call(error)
    }
}

/// The seat has resigned or run out of time, and the others may be playing on.
pub fn has_left(view: &pb::View) -> bool {
    view.seats.get(view.seat() as usize).is_some_and(|own| own.left() != pb::EndReason::Unspecified)
}

pub(super) async fn see_through(seat: Seat, play: PlaySeat, log: Log) {
    let note = |what: &str| log.write(&format!("game {}: {what}", seat.game_id()));
    let (mut has_failed, mut last_refusal) = (false, String::new());
    loop {
        let played = if has_failed { seat.resign().await.map_err(Failure::Call) } else { play(seat.clone()).await };
        match played {
            Ok(view) => return note(&ending(&view)),
            Err(Failure::Bot { why, view }) => {
                let view = to_json(&*view).map(|json| clean_json(&json.to_string())).unwrap_or_default();
                note(&format!("the bot resigns because {why}; its view was {view}"));
                has_failed = true;
            }
            Err(Failure::Call(error)) if may_pass(&error) => {
                if last_refusal != error.reason() {
                    note(&format!("{error}; trying again"));
                    error.reason().clone_into(&mut last_refusal);
                }
                tokio::time::sleep(PAUSE_AFTER_REFUSAL).await;
            }
            Err(Failure::Call(error)) => return note(&error.to_string()),
        }
    }
}

/// A limit or a fault of the server, which must not cost the game.
fn may_pass(error: &Error) -> bool {
    use Code::*;
    matches!(error.code(), ResourceExhausted | DeadlineExceeded | Internal | Unknown | Cancelled | Aborted)
}

fn ending(view: &pb::View) -> String {
    match view.result.as_ref().and_then(|result| result.places.get(view.seat() as usize)) {
        Some(place) => format!("finished in place {place} of {}", view.seats.len()),
        None => "the bot has left it".to_owned(),
    }
}
