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
