//! Coalesces a connection's writes. HTTP/2 flushes after nearly every answer, and the system calls that this took
//! were a quarter of the server's time.

use std::{
    future::poll_fn,
    io,
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll, Wake, Waker, ready},
};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, BufWriter, ReadBuf};

const BUFFER_BYTES: usize = 16 << 10;

struct Pipe<S> {
    stream: BufWriter<S>,
    owes_flush: bool,
}

/// Wakes the connection's task, and notes that it was not only for a flush. Polling HTTP/2 for nothing is dear.
struct Alarm {
    has_rung: AtomicBool,
    task: Waker,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.has_rung.store(true, Ordering::Release);
        self.task.wake_by_ref();
    }
}

/// A stream that is flushed by [`Corked::drive`] alone.
pub struct Corked<S>(Arc<Mutex<Pipe<S>>>);

impl<S: AsyncWrite + Unpin> Corked<S> {
    /// Runs the connection that `serve` makes of the stream. What it writes goes out once every task that was
    /// ready to run has had its turn, so an idle server adds no delay.
    pub async fn drive<F: Future<Output = ()>>(stream: S, serve: impl FnOnce(Self) -> F) {
        let stream = BufWriter::with_capacity(BUFFER_BYTES, stream);
        let pipe = Arc::new(Mutex::new(Pipe { stream, owes_flush: false }));
        let mut connection = pin!(serve(Self(pipe.clone())));
        let task = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
        let alarm = Arc::new(Alarm { has_rung: AtomicBool::new(true), task });
        let (waker, mut has_yielded) = (Waker::from(alarm.clone()), false);
        poll_fn(|_| {
            let context = &mut Context::from_waker(&waker);
            if alarm.has_rung.swap(false, Ordering::AcqRel) && connection.as_mut().poll(context).is_ready() {
                // If the peer has no room for its last bytes, it is not reading them either.
                let _ = Pin::new(&mut pipe.lock().stream).poll_flush(context);
                return Poll::Ready(());
            }
            let mut pipe = pipe.lock();
            if pipe.owes_flush && !std::mem::replace(&mut has_yielded, true) {
                alarm.task.wake_by_ref();
            } else if pipe.owes_flush {
                if ready!(Pin::new(&mut pipe.stream).poll_flush(context)).is_err() {
                    return Poll::Ready(());
                }
                (pipe.owes_flush, has_yielded) = (false, false);
            }
            Poll::Pending
        })
        .await;
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Corked<S> {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.lock().stream).poll_read(context, into)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Corked<S> {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let mut pipe = self.0.lock();
        pipe.owes_flush = true;
        Pin::new(&mut pipe.stream).poll_write(context, bytes)
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.lock().stream).poll_shutdown(context)
    }
}
