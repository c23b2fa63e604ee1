//! Running a future to its end.

use futures_util::future::LocalBoxFuture;
use tokio::runtime::{Builder, Runtime};

/// Runs a subcommand's asynchronous part on this thread.
pub fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    run_on(&Builder::new_current_thread().enable_all().build()?, work)
}

/// `Runtime::block_on` is compiled anew, several times over, for each type of future. Here it sees one type.
pub fn run_on<T>(runtime: &Runtime, work: impl Future<Output = T>) -> T {
    let mut output = None;
    runtime.block_on(Box::pin(async { output = Some(work.await) }) as LocalBoxFuture<'_, ()>);
    output.expect("the work has ended")
}
