//! Finds a call's service by its path.

use std::{convert::Infallible, future::ready};

use futures_util::future::BoxFuture;
use http::{Request, Response};
use tonic::{Status, body::Body, server::NamedService};
use tower::Service;

type Answering = BoxFuture<'static, Result<Response<Body>, Infallible>>;
type Handler = Box<dyn Fn(Request<Body>) -> Answering + Send + Sync>;

/// The services, the busiest first.
#[derive(Default)]
pub struct Routes(Vec<(&'static str, Handler)>);

impl Routes {
    /// Takes a server that tonic has generated. Those are always ready for a call.
    pub fn add_service<S>(mut self, service: S) -> Self
    where
        S: Service<Request<Body>, Future = Answering> + NamedService + Clone + Send + Sync + 'static,
    {
        self.0.push((S::NAME, Box::new(move |request| service.clone().call(request))));
        self
    }

    pub(super) fn call(&self, request: Request<Body>) -> Answering {
        let service = request.uri().path().split('/').nth(1);
        match self.0.iter().find(|(name, _)| Some(*name) == service) {
            Some((_, handler)) => handler(request),
            None => Box::pin(ready(Ok(Status::unimplemented("").into_http()))),
        }
    }
}
