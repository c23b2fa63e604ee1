//! The server as a program sees it: one address on loopback, without TLS, as in the arena.
//!
//! A program that plays by `GetView` and `SubmitAction` never notices an outage, since those calls are repeated here.

use std::{convert::Infallible, io, net::SocketAddr, time::Duration};

use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::{body::Incoming, server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::{net::TcpListener, task::JoinSet};
use tonic::{Code, Status, body::Body};
use tower::ServiceExt;

use crate::client::{Client, Link, RETRY_PAUSE};

const SAFE_TO_REPEAT: [&str; 2] = ["/cardhall.v1.GameService/GetView", "/cardhall.v1.GameService/SubmitAction"];

/// It stops when it is dropped.
pub struct Proxy {
    pub address: SocketAddr,
    _listening: JoinSet<()>,
}

impl Proxy {
    /// `client` has no key, so the proxy gives a caller no right that the server would not.
    pub async fn to(client: &Client) -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (address, mut listening) = (listener.local_addr()?, JoinSet::new());
        listening.spawn(listen(listener, client.with_patience(Duration::MAX)));
        Ok(Self { address, _listening: listening })
    }
}

async fn listen(listener: TcpListener, client: Client) {
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            tokio::time::sleep(RETRY_PAUSE).await;
            continue;
        };
        socket.set_nodelay(true).ok();
        let client = client.clone();
        let service = service_fn(move |request| {
            let client = client.clone();
            async move { Ok::<_, Infallible>(forward(&client, request).await.unwrap_or_else(Status::into_http)) }
        });
        tokio::spawn(http2::Builder::new(TokioExecutor::new()).serve_connection(TokioIo::new(socket), service));
    }
}

async fn forward(client: &Client, request: Request<Incoming>) -> Result<Response<Body>, Status> {
    if !SAFE_TO_REPEAT.contains(&request.uri().path()) {
        return send(client.link(), request.map(Body::new)).await;
    }
    let (head, body) = request.into_parts();
    let message = body.collect().await.map_err(broken)?.to_bytes();
    let attempt = |link| {
        let request = Request::from_parts(head.clone(), Body::new(Full::new(message.clone())));
        async move {
            let (head, body) = send(link, request).await?.into_parts();
            let body = body.collect().await.map_err(broken)?;
            match Status::from_header_map(body.trailers().unwrap_or(&head.headers)) {
                Some(status) if status.code() == Code::Unavailable => Err(status),
                _ => Ok(tonic::Response::new(Response::from_parts(head, Body::new(body)))),
            }
        }
    };
    client.call(attempt).await.map_err(broken)
}

async fn send(link: Link, request: Request<Body>) -> Result<Response<Body>, Status> {
    Ok(link.oneshot(request).await.map_err(broken)?.map(Body::new))
}

fn broken(error: impl ToString) -> Status {
    Status::unavailable(error.to_string())
}
