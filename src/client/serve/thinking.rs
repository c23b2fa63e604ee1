//! A bot that is a closure, at one seat.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use super::seats::{Failure, has_left};
use crate::{
    client::{Error, Seat},
    wire::pb,
};

/// How often a bot that is still thinking has its game looked at.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

/// Plays to the end of the game, and gives the final view. An `Err` of the bot says why it cannot move.
pub async fn play<Bot>(seat: Seat, bot: Arc<Bot>) -> Result<pb::View, Failure>
where
    Bot: Fn(&pb::View) -> Result<usize, String> + Send + Sync + 'static,
{
    let mut view = seat.next_turn().await?;
    while let Some(decision) = &view.decision {
        let (bot, shown, count) = (bot.clone(), view.clone(), decision.legal_actions.len());
        let chosen = tokio::select! {
            chosen = on_own_thread(move || bot(&shown)) => chosen.flatten(),
            later = after(&seat, decision.id) => match later? {
                later if has_left(&later) => return Ok(later),
                _ => {
                    view = seat.next_turn().await?;
                    continue;
                }
            },
        };
        view = match chosen {
            Ok(index) if index < count => seat.take_turn(decision.id, index).await?,
            Ok(index) => {
                let why = format!("it chose action {index}, and the legal actions are 0 to {}", count.max(1) - 1);
                return Err(Failure::of_bot(why, view));
            }
            Err(why) => return Err(Failure::of_bot(why, view)),
        };
    }
    Ok(view)
}

/// The game, once that decision is no longer open. So a bot that never answers holds no place after its game.
async fn after(seat: &Seat, decision_id: u32) -> Result<pb::View, Error> {
    loop {
        tokio::time::sleep(LOOK_AGAIN).await;
        let view = seat.view().await?;
        if view.decision.as_ref().is_none_or(|decision| decision.id != decision_id) {
            return Ok(view);
        }
    }
}

/// Runs the author's code, and gives a panic as words. A runtime would wait for its own threads before it ends.
pub async fn on_own_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    let (sender, done) = tokio::sync::oneshot::channel();
    let thread = std::thread::Builder::new().name("bot".to_owned()).stack_size(8 << 20);
    (thread.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work))))))
        .map_err(|error| format!("no thread could be started for it: {error}"))?;
    done.await.map_err(|_| "its thread ended".to_owned())?.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("it panicked: {}", text.unwrap_or("with no message"))
    })
}
