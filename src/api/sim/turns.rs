//! Runs simulations off the I/O threads. They take short turns on a few threads, so that a slow one delays the
//! others by little, and stops when its caller leaves or its time is spent.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore},
};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};

use super::SimLimits;
use crate::{
    api::refusal,
    sim::{Pace, SimError},
};

const TURN: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct Turns {
    threads: Arc<Semaphore>,
    limit: Duration,
}

impl Turns {
    pub fn new(limits: &SimLimits) -> Self {
        Self { threads: Arc::new(Semaphore::new(limits.threads())), limit: Duration::from_millis(limits.sim_work_ms) }
    }

    /// Dropping the future stops the work at its next pause.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Pace) -> T + Send + 'static,
    ) -> Result<T, Status> {
        let given_up = CancellationToken::new();
        let _guard = given_up.clone().drop_guard();
        let (turns, permit) = (self.clone(), self.wait().await);
        let task = tokio::task::spawn_blocking(move || {
            work(&mut Turn { turns, permit, given_up, began: Instant::now(), spent: Duration::ZERO })
        });
        task.await.map_err(|_| refusal(Code::Internal, "INTERNAL", "the simulation failed in the server"))
    }

    async fn wait(&self) -> Option<OwnedSemaphorePermit> {
        self.threads.clone().acquire_owned().await.ok()
    }
}

struct Turn {
    turns: Turns,
    permit: Option<OwnedSemaphorePermit>,
    given_up: CancellationToken,
    began: Instant,
    spent: Duration,
}

impl Pace for Turn {
    fn pause(&mut self) -> Result<(), SimError> {
        let elapsed = self.began.elapsed();
        if elapsed < TURN {
            return Ok(());
        }
        self.spent += elapsed;
        if self.spent > self.turns.limit || self.given_up.is_cancelled() {
            let limit = self.turns.limit.as_millis();
            return Err(SimError::TooSlow(format!(
                "a request may work for {limit} ms at most; ask for fewer games or quicker bots"
            )));
        }
        // The semaphore is fair, so this goes to the back of the queue.
        self.permit = None;
        self.permit = Handle::current().block_on(self.turns.wait());
        self.began = Instant::now();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_its_own_request_and_gives_the_thread_back() {
        let turns = Turns::new(&SimLimits { sim_threads: Some(1), ..crate::hall::defaults() });
        assert_eq!(turns.run(|_| panic!("planted")).await.unwrap_err().code(), Code::Internal);
        assert_eq!(turns.run(|_| 7).await.unwrap(), 7);
    }
}
