//! A bot that is a program. Each seat in play has a process of its own.

use std::{sync::Arc, time::Duration};

use futures_util::{FutureExt, future::join_all};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

use super::proxy::Proxy;
use crate::{
    cli::shared::program::{Launch, Program, TIME_TO_END, Ticket},
    client::{
        Client, Seat,
        serve::{Failure, PlaySeat, has_left},
    },
    wire::pb,
};

pub struct Programs {
    launch: Launch,
    timeout: Duration,
    proxy: Proxy,
    /// Those between games.
    idle: Mutex<Vec<Program>>,
}

impl Programs {
    pub async fn new(command: &[String], timeout: Duration, anonymous: &Client) -> anyhow::Result<Arc<Self>> {
        let launch = Launch::new(command)?;
        let proxy = Proxy::to(anonymous).await?;
        Ok(Arc::new(Self { launch, timeout, proxy, idle: Mutex::default() }))
    }

    pub fn into_play(self: Arc<Self>) -> PlaySeat {
        Arc::new(move |seat| self.clone().play(seat).boxed())
    }

    /// Gives those between games their time to end.
    pub async fn dismiss(&self) {
        let idle = std::mem::take(&mut *self.idle.lock());
        join_all(idle.into_iter().map(|program| program.dismiss(TIME_TO_END))).await;
    }

    async fn play(self: Arc<Self>, seat: Seat) -> Result<pb::View, Failure> {
        let view = seat.view().await?;
        if is_over(&view) {
            return Ok(view);
        }
        let idle = self.idle.lock().pop();
        let program = idle.unwrap_or_else(|| Program::new(&self.launch, &self.proxy.address.to_string()));
        let mut sitting = Sitting { seat, program, view, timeout: self.timeout };
        match sitting.follow().await {
            Ok(Left::Ready) => self.idle.lock().push(sitting.program),
            ended => {
                sitting.program.kill().await;
                ended?;
            }
        }
        Ok(sitting.view)
    }
}

fn is_over(view: &pb::View) -> bool {
    view.result.is_some() || has_left(view)
}

fn decision_id(view: &pb::View) -> Option<u32> {
    view.decision.as_ref().map(|decision| decision.id)
}

/// How a game has left its program.
enum Left {
    Ready,
    /// It was still to move, or had yet to make a move. It may hang, so it must not have the next game.
    Busy,
}

/// One program at one seat.
struct Sitting {
    seat: Seat,
    program: Program,
    view: pb::View,
    timeout: Duration,
}

impl Sitting {
    /// Until the game is over for this seat. An outage of the server is never held against the program.
    async fn follow(&mut self) -> Result<Left, Failure> {
        let seat = self.seat.clone();
        let (client, ticket) = (seat.client(), Ticket { game_id: seat.game_id(), token: seat.token() });
        let mut updates = seat.watch(Some(self.view.version));
        let mut breaks_when_seated = self.seat_program(&ticket).await?;
        let (mut asked, mut breaks_when_asked) = (Instant::now(), client.breaks());
        let mut has_moved = false;
        loop {
            let open = decision_id(&self.view);
            let (next, exit) = tokio::select! {
                biased;
                update = updates.recv() => match update.transpose()? {
                    // A look at the game may have overtaken the watch.
                    Some(update) if update.view.version <= self.view.version && update.starts_over.is_none() => continue,
                    Some(update) => (Some(update.view), None),
                    None => (Some(seat.view().await?), None),
                },
                exit = self.program.failure(&ticket), if open.is_some() => (None, Some(exit)),
                () = sleep_until(asked + self.timeout), if open.is_some() => (None, None),
            };
            let is_fault = next.is_none();
            self.view = match next {
                Some(view) => view,
                None => seat.view().await?,
            };
            if is_over(&self.view) {
                let is_by_rules = self.view.result.as_ref().is_some_and(|end| end.reason() == pb::EndReason::Rules);
                return Ok(if is_by_rules || (has_moved && open.is_none()) { Left::Ready } else { Left::Busy });
            }
            match exit {
                _ if decision_id(&self.view) != open => has_moved |= open.is_some(),
                _ if !is_fault => continue,
                Some(_) if client.breaks() > breaks_when_seated => {
                    breaks_when_seated = self.seat_program(&ticket).await?
                }
                Some(Ok(status)) => return Err(self.fault(format!("it ended before the game did ({status})"))),
                Some(Err(error)) => return Err(self.fault(format!("{error:#}"))),
                None if client.breaks() > breaks_when_asked => {}
                None => return Err(self.fault(format!("it made no move in {:?} (see --timeout)", self.timeout))),
            }
            (asked, breaks_when_asked) = (Instant::now(), client.breaks());
        }
    }

    /// Gives the number of breaks so far.
    async fn seat_program(&mut self, ticket: &Ticket<'_>) -> Result<u64, Failure> {
        self.program.seat(ticket).await.map_err(|error| self.fault(format!("{error:#}")))?;
        Ok(self.seat.client().breaks())
    }

    fn fault(&self, why: String) -> Failure {
        Failure::of_bot(why, self.view.clone())
    }
}
