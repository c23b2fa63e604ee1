//! Runs work that would hold up the threads that answer calls. Jobs share a few threads by slices of time.
//!
//! A job gives way only where it calls [`pace::pause`]. It then sleeps on its own thread, which keeps its stack, until
//! its next slice. So the limit on threads is a limit on those that are awake, and `queue.rs` bounds those that sleep.

mod queue;
#[cfg(test)]
mod tests;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
pub use queue::Share;
use queue::{Path, Queue};
use tokio::{runtime::Handle, sync::oneshot};

use crate::engine::pace::{self, Stop};

/// A thread that answers calls may wake behind a job, and wait out its slice. A longer one makes jobs no quicker.
const SLICE: Duration = Duration::from_micros(500);

/// The work panicked.
#[derive(Debug, PartialEq, Eq)]
pub struct Panicked;

impl From<Panicked> for crate::wire::Error {
    fn from(_: Panicked) -> Self {
        Self::panicked()
    }
}

#[derive(Clone)]
pub struct Scheduler(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    work_limit: Duration,
    next_job: AtomicU64,
}

struct State {
    idle_threads: usize,
    /// Calling one gives its job a slice, and dropping it cancels the job.
    waiting: Queue<Box<dyn FnOnce() + Send>>,
}

/// The number of threads that an option asks for: by default one less than the cores.
pub fn threads(option: Option<u16>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    option.map_or((cores - 1).max(1), usize::from)
}

impl Scheduler {
    pub fn new(threads: usize) -> Self {
        Self::with_work_limit(threads, Duration::MAX)
    }

    /// A job is told to stop once its slices add up to `work_limit`.
    pub fn with_work_limit(threads: usize, work_limit: Duration) -> Self {
        let state = Mutex::new(State { idle_threads: threads, waiting: Queue::default() });
        Self(Arc::new(Shared { state, work_limit, next_job: AtomicU64::new(0) }))
    }

    /// Dropping the future drops work that has not begun, and stops other work at its next pause.
    pub async fn run<T: Send + 'static>(
        &self,
        share: Share,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Panicked> {
        let path = share.path(self.0.next_job.fetch_add(1, Relaxed));
        let job = Arc::new(Job { shared: self.0.clone(), path, is_cancelled: AtomicBool::new(false) });
        let _cancel = CancelOnDrop(job.clone());
        let (runtime, (answer, answered)) = (Handle::current(), oneshot::channel());
        let begin = move || drop(runtime.spawn_blocking(move || answer.send(job.work(work)).ok()));
        {
            let mut state = self.0.state.lock();
            state.waiting.push(&path, Box::new(begin), false);
            dispatch(state);
        }
        // Only a runtime that is shutting down drops the work, and it drops this future too.
        answered.await.unwrap_or(Err(Panicked))
    }
}

/// Gives an idle thread to the job whose turn it is.
fn dispatch(mut state: MutexGuard<'_, State>) {
    let mut woken = Vec::new();
    while state.idle_threads > 0
        && let Some(wake) = state.waiting.pop()
    {
        state.idle_threads -= 1;
        woken.push(wake);
    }
    drop(state);
    woken.into_iter().for_each(|wake| wake());
}

struct Job {
    shared: Arc<Shared>,
    path: Path,
    is_cancelled: AtomicBool,
}

impl Job {
    fn work<T>(self: Arc<Self>, work: impl FnOnce() -> T) -> Result<T, Panicked> {
        let mut slices = Slices { job: self, began: Instant::now(), spent: Duration::ZERO, has_thread: true };
        catch_unwind(AssertUnwindSafe(|| pace::paced(move || slices.pause(), work))).map_err(|_| Panicked)
    }

    fn give_thread_back(&self, mut state: MutexGuard<'_, State>) {
        state.waiting.send_back(&self.path);
        state.idle_threads += 1;
        dispatch(state);
    }
}

struct CancelOnDrop(Arc<Job>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        let mut state = self.0.shared.state.lock();
        self.0.is_cancelled.store(true, Relaxed);
        let _dropped_without_the_lock = state.waiting.remove(&self.0.path);
        dispatch(state);
    }
}

/// The time of a job that has begun.
struct Slices {
    job: Arc<Job>,
    began: Instant,
    spent: Duration,
    has_thread: bool,
}

impl Slices {
    fn pause(&mut self) -> Result<(), Stop> {
        let elapsed = self.began.elapsed();
        if elapsed < SLICE {
            return Ok(());
        }
        let Job { shared, path, is_cancelled } = &*self.job;
        self.spent += elapsed;
        if self.spent > shared.work_limit {
            return Err(Stop::OverLimit(shared.work_limit));
        }
        let mut state = shared.state.lock();
        if is_cancelled.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        let (wake, woken) = mpsc::sync_channel(1);
        state.waiting.push(path, Box::new(move || wake.send(()).unwrap_or_default()), true);
        self.job.give_thread_back(state);
        self.has_thread = woken.recv().is_ok();
        self.began = Instant::now();
        if self.has_thread { Ok(()) } else { Err(Stop::Cancelled) }
    }
}

impl Drop for Slices {
    fn drop(&mut self) {
        if self.has_thread {
            self.job.give_thread_back(self.job.shared.state.lock());
        }
    }
}
