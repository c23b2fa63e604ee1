//! Reads off the rest of an HTTP/1 request that was answered early. To close a socket with bytes unread resets it,
//! and a caller that is still sending would see the reset and never the reason. HTTP/2 stops one request by itself.

use std::{
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use http::{Request, Version};
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use tokio::time::{Instant, timeout_at};
use tonic::{Status, body::Body};

const MOST_BYTES_DISCARDED: usize = 64 << 20;

/// What is left of the body when it is dropped is discarded as it arrives, until `allowed` has passed from now.
pub fn discarding_the_rest(request: Request<Incoming>, allowed: Duration) -> Request<Body> {
    if request.version() >= Version::HTTP_2 {
        return request.map(Body::new);
    }
    request.map(|body| Body::new(Discarding { body: Body::new(body), deadline: Instant::now() + allowed }))
}

struct Discarding {
    body: Body,
    deadline: Instant,
}

impl http_body::Body for Discarding {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

impl Drop for Discarding {
    fn drop(&mut self) {
        if !self.is_end_stream() {
            let mut rest = Limited::new(std::mem::take(&mut self.body), MOST_BYTES_DISCARDED);
            tokio::spawn(timeout_at(self.deadline, async move { while let Some(Ok(_)) = rest.frame().await {} }));
        }
    }
}
