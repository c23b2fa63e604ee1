//! How long a call may take: the server's limit on a request that arrives slowly, and the caller's `grpc-timeout`.

use std::{
    collections::HashSet,
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use http::{HeaderMap, Request, Response};
use http_body::Frame;
use prost::Message;
use tokio::time::{Sleep, sleep};
use tonic::{Status, body::Body};

use super::routes::Routes;
use crate::wire::{DESCRIPTORS, Reason};

/// A message starts with a flag and its length.
const PREFIX_BYTES: u8 = 5;

type Polled = Poll<Option<Result<Frame<Bytes>, Status>>>;

pub struct Deadlines {
    pub arrival: Duration,
    /// The paths of the methods whose caller sends a stream, and so may be silent between messages.
    streamed: HashSet<String>,
}

impl Deadlines {
    pub fn new(arrival: Duration) -> anyhow::Result<Self> {
        let mut streamed = HashSet::new();
        let reflection =
            [tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET, tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET];
        for descriptors in reflection.into_iter().chain([DESCRIPTORS]) {
            for file in prost_types::FileDescriptorSet::decode(descriptors)?.file {
                for service in &file.service {
                    for method in service.method.iter().filter(|method| method.client_streaming()) {
                        streamed.insert(format!("/{}.{}/{}", file.package(), service.name(), method.name()));
                    }
                }
            }
        }
        Ok(Self { arrival, streamed })
    }

    /// Makes the call, and ends it with `DEADLINE_EXCEEDED` when either time is up.
    pub async fn call(&self, routes: &Routes, request: Request<Body>) -> Result<Response<Body>, Infallible> {
        let framing = self.streamed.contains(request.uri().path()).then(Framing::default);
        let request = request.map(|body| Body::new(Arriving { body, framing, allowed: self.arrival, timer: None }));
        let Some(allowed) = grpc_timeout(request.headers()) else { return routes.call(request).await };
        let mut timer = Box::pin(sleep(allowed));
        let response = tokio::select! {
            biased;
            response = routes.call(request) => response?,
            () = &mut timer => return Ok(timed_out().into_http()),
        };
        Ok(response.map(|body| Body::new(Expiring { body, timer })))
    }
}

/// A header that cannot be read sets no deadline.
fn grpc_timeout(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("grpc-timeout")?.to_str().ok()?;
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(60 * 60),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}

fn timed_out() -> Status {
    Reason::DeadlinePassed.because("the time that the caller allowed for this call is up").into()
}

/// Where a stream's bytes stand among its messages.
#[derive(Default)]
struct Framing {
    prefix_read: u8,
    /// The bytes that the message still lacks, once its prefix has been read.
    lacking: u32,
}

impl Framing {
    /// Whether these bytes complete a message.
    fn read(&mut self, mut bytes: &[u8]) -> bool {
        let mut completes = false;
        while let [first, rest @ ..] = bytes {
            if self.prefix_read < PREFIX_BYTES {
                // The four bytes of the length push the flag out.
                self.lacking = (self.lacking << 8) | u32::from(*first);
                self.prefix_read += 1;
                bytes = rest;
            } else {
                let taken = bytes.len().min(self.lacking as usize);
                self.lacking -= taken as u32;
                bytes = &bytes[taken..];
            }
            if self.prefix_read == PREFIX_BYTES && self.lacking == 0 {
                (self.prefix_read, completes) = (0, true);
            }
        }
        completes
    }
}

/// A request's body. Its time runs from when the server first has to wait for it.
struct Arriving {
    body: Body,
    /// For a stream, each of whose messages has a time of its own.
    framing: Option<Framing>,
    allowed: Duration,
    timer: Option<Pin<Box<Sleep>>>,
}

impl http_body::Body for Arriving {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled {
        let Self { body, framing, allowed, timer } = self.get_mut();
        let polled = Pin::new(body).poll_frame(context);
        if let (Poll::Ready(Some(Ok(frame))), Some(framing)) = (&polled, framing.as_mut())
            && frame.data_ref().is_some_and(|bytes| framing.read(bytes))
        {
            *timer = None;
        }
        if polled.is_ready() || framing.as_ref().is_some_and(|framing| framing.prefix_read == 0) {
            return polled;
        }
        ready!(timer.get_or_insert_with(|| Box::pin(sleep(*allowed))).as_mut().poll(context));
        let message = format!("a request must arrive whole within {} s; send it again", allowed.as_secs());
        Poll::Ready(Some(Err(Reason::SlowRequest.because(message).into())))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

/// A response's body, which ends at the caller's deadline.
struct Expiring {
    body: Body,
    timer: Pin<Box<Sleep>>,
}

impl http_body::Body for Expiring {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled {
        let polled = Pin::new(&mut self.body).poll_frame(context);
        if polled.is_ready() {
            return polled;
        }
        ready!(self.timer.as_mut().poll(context));
        self.body = Body::empty();
        let mut trailers = HeaderMap::new();
        Poll::Ready(Some(timed_out().add_header(&mut trailers).map(|()| Frame::trailers(trailers))))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
