//! The signals that a server or a bot heeds.

use futures_util::{Stream, stream};

/// The handlers are in place when this returns, before the server says that it listens.
#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;
    // A file that may grow no more is a full disk, and no reason to die.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Completes at SIGTERM. The handler is in place when this returns.
#[cfg(unix)]
pub fn terminate_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    Ok(async move { terminate.recv().await.unwrap_or_default() })
}

#[cfg(not(unix))]
pub fn terminate_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}

/// One item for each SIGHUP.
#[cfg(unix)]
pub fn reload_signals() -> std::io::Result<impl Stream<Item = ()>> {
    let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
    Ok(stream::poll_fn(move |context| hangup.poll_recv(context)))
}

#[cfg(not(unix))]
pub fn reload_signals() -> std::io::Result<impl Stream<Item = ()>> {
    Ok(stream::pending())
}
