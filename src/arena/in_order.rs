//! Numbered jobs, done on several threads and handed over in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

/// A thread takes about this much work at a time, so that threads seldom meet even when a job takes a microsecond.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// Does these jobs, each thread with a worker of its own, until `take` breaks or anything fails.
pub fn run<W, T: Send>(
    Range { start, end }: Range<u64>,
    threads: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
    job: impl Fn(&mut W, u64) -> anyhow::Result<T> + Sync,
    take: impl FnMut(u64, T) -> anyhow::Result<ControlFlow<()>> + Send,
) -> anyhow::Result<()> {
    let next_job = AtomicU64::new(start);
    let stop = AtomicBool::new(false);
    let queue = Mutex::new(Queue { next: Some(start), early: BTreeMap::new(), take });
    let work = || {
        let mut stop_the_others = StopOnDrop(Some(&stop));
        let mut worker = new_worker();
        let mut batch_size = 1;
        while !stop.load(Relaxed) {
            let (first, started) = (next_job.fetch_add(batch_size, Relaxed), Instant::now());
            if first >= end {
                stop_the_others.0 = None;
                break;
            }
            let numbers = first..end.min(first + batch_size);
            let batch = numbers.map(|number| job(&mut worker, number)).collect::<anyhow::Result<_>>()?;
            batch_size = if started.elapsed() < BATCH_TIME { batch_size * 2 } else { batch_size.div_ceil(2) };
            if queue.lock().add(first, batch)?.is_break() {
                break;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (start..end).take(threads.get()).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

struct Queue<T, F> {
    /// The job whose result is due; `None` once `take` has had enough.
    next: Option<u64>,
    /// Batches that wait for an earlier one, by their first job.
    early: BTreeMap<u64, Vec<T>>,
    take: F,
}

impl<T, F: FnMut(u64, T) -> anyhow::Result<ControlFlow<()>>> Queue<T, F> {
    fn add(&mut self, first: u64, batch: Vec<T>) -> anyhow::Result<ControlFlow<()>> {
        let Some(mut next) = self.next.take() else { return Ok(ControlFlow::Break(())) };
        self.early.insert(first, batch);
        while let Some(batch) = self.early.remove(&next) {
            for result in batch {
                if (self.take)(next, result)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                next += 1;
            }
        }
        self.next = Some(next);
        Ok(ControlFlow::Continue(()))
    }
}

/// However a thread leaves early, by an error or a panic too, the others stop.
struct StopOnDrop<'a>(Option<&'a AtomicBool>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(stop) = self.0 {
            stop.store(true, Relaxed);
        }
    }
}
