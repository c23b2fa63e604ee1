use std::sync::Arc;

use tokio::sync::Semaphore;

use super::{Error, Result, error::contain, turns::Turns};

/// A few threads for work that would hold up the I/O threads. No sponsor has more jobs in their queue than there
/// are threads, so sponsors take turns however much one of them asks for.
pub struct Workers {
    threads: Arc<Semaphore>,
    sponsors: Turns,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads: Arc::new(Semaphore::new(threads)), sponsors: Turns::new(threads) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        sponsor: &str,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let share = self.sponsors.take(sponsor).await;
        let thread = self.threads.clone().acquire_owned().await;
        // The permits go with the work, which does not stop if the caller hangs up.
        let done = tokio::task::spawn_blocking(move || (contain(work), share, thread).0);
        done.await.unwrap_or_else(|_| Err(Error::shutting_down()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn a_sponsor_with_one_job_does_not_wait_for_all_of_anothers() {
        let workers = Workers::new(1);
        let (done, order) = mpsc::channel();
        let (open_gate, gate) = mpsc::channel::<()>();
        let job = |sponsor: &'static str| {
            let done = done.clone();
            workers.run(sponsor, move || Ok(done.send(sponsor).is_ok()))
        };
        let first = workers.run("greedy", move || Ok(gate.recv().is_ok()));
        let queued = futures_util::future::join_all(["greedy", "greedy", "greedy", "modest"].map(job));
        let _ = tokio::join!(biased; first, queued, async { open_gate.send(()) });
        assert_eq!(order.try_iter().collect::<Vec<_>>(), ["modest", "greedy", "greedy", "greedy"]);
    }
}
