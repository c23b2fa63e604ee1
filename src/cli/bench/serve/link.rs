//! A connection that makes gRPC calls straight over HTTP/2. The load shares the server's cores, and tonic's client,
//! which passes each call through three tasks, took nearly as much of them as the server.

use std::sync::Arc;

use anyhow::Context;
use bytes::{Buf, BufMut, Bytes, BytesMut};
use h2::client::{ResponseFuture, SendRequest};
use http::{HeaderMap, HeaderValue, Method, Request, Uri, header};
use prost::Message;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};
use tokio_rustls::{
    TlsConnector,
    rustls::{
        ClientConfig, RootCertStore,
        pki_types::{CertificateDer, pem::PemObject},
    },
};
use tonic::{Code, Status};

use crate::api::cryptography;

/// A message starts with a flag and its length.
const PREFIX_BYTES: usize = 5;
const WINDOW_BYTES: u32 = 4 << 20;

pub struct Link {
    requests: SendRequest<Bytes>,
    origin: Uri,
    headers: HeaderMap,
}

trait Socket: AsyncRead + AsyncWrite + Unpin + Send {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Socket for S {}

impl Link {
    /// Every call carries `metadata`.
    pub async fn open(url: &str, tls_ca: Option<&[u8]>, mut metadata: HeaderMap) -> anyhow::Result<Self> {
        let origin: Uri = url.parse()?;
        let host = origin.host().context("it names no host")?.trim_matches(['[', ']']);
        let has_tls = origin.scheme_str() == Some("https");
        let plain = TcpStream::connect((host, origin.port_u16().unwrap_or(if has_tls { 443 } else { 80 }))).await?;
        plain.set_nodelay(true)?;
        let socket: Box<dyn Socket> = match has_tls {
            true => Box::new(tls(tls_ca)?.connect(host.to_owned().try_into()?, plain).await?),
            false => Box::new(plain),
        };
        let mut settings = h2::client::Builder::new();
        settings.initial_window_size(WINDOW_BYTES).initial_connection_window_size(WINDOW_BYTES);
        let (requests, connection) = settings.handshake(socket).await?;
        tokio::spawn(connection);
        metadata.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
        metadata.insert(header::TE, HeaderValue::from_static("trailers"));
        Ok(Self { requests, origin, headers: metadata })
    }

    pub async fn start(&self, path: &'static str) -> Result<(Outgoing, ResponseFuture), Status> {
        let mut uri = self.origin.clone().into_parts();
        uri.path_and_query = Some(http::uri::PathAndQuery::from_static(path));
        let mut request = Request::new(());
        *request.uri_mut() = Uri::from_parts(uri).expect("an origin and a path make an address");
        (*request.method_mut(), *request.headers_mut()) = (Method::POST, self.headers.clone());
        let (response, body) = self.requests.clone().ready().await?.send_request(request, false)?;
        Ok((Outgoing(body), response))
    }

    pub async fn call<Answer: Message + Default>(
        &self,
        path: &'static str,
        request: &impl Message,
    ) -> Result<Answer, Status> {
        let (mut outgoing, response) = self.start(path).await?;
        outgoing.0.send_data(framed(request), true)?;
        let mut incoming = Incoming::of(response).await?;
        let answer = incoming.next().await?.ok_or_else(|| Status::internal("the call had no answer"))?;
        incoming.next::<()>().await?;
        Ok(answer)
    }
}

fn tls(tls_ca: Option<&[u8]>) -> anyhow::Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    roots.add_parsable_certificates(CertificateDer::pem_slice_iter(tls_ca.unwrap_or_default()).flatten());
    let mut config = ClientConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok(Arc::new(config).into())
}

fn framed(message: &impl Message) -> Bytes {
    let length = message.encoded_len();
    let mut bytes = Vec::with_capacity(PREFIX_BYTES + length);
    bytes.put_u8(0);
    bytes.put_u32(length as u32);
    message.encode_raw(&mut bytes);
    bytes.into()
}

fn check_status(headers: &HeaderMap) -> Result<(), Status> {
    if headers.get(Status::GRPC_STATUS).is_none_or(|code| Code::from_bytes(code.as_bytes()) == Code::Ok) {
        return Ok(());
    }
    Status::from_header_map(headers).map_or(Ok(()), Err)
}

pub struct Outgoing(h2::SendStream<Bytes>);

impl Outgoing {
    /// If the stream has ended, its incoming half says why.
    pub fn send(&mut self, message: &impl Message) {
        self.0.send_data(framed(message), false).ok();
    }
}

pub struct Incoming {
    body: h2::RecvStream,
    unread: BytesMut,
}

impl Incoming {
    pub async fn of(response: ResponseFuture) -> Result<Self, Status> {
        let (head, body) = response.await?.into_parts();
        check_status(&head.headers)?;
        Ok(Self { body, unread: BytesMut::new() })
    }

    /// `None` once the call has ended well.
    pub async fn next<M: Message + Default>(&mut self) -> Result<Option<M>, Status> {
        loop {
            if let Some((mut length, rest)) = self.unread.get(1..).and_then(|bytes| bytes.split_at_checked(4))
                && let Some(bytes) = rest.get(..length.get_u32() as usize)
            {
                let message = M::decode(bytes).map_err(|error| Status::internal(error.to_string()))?;
                self.unread.advance(PREFIX_BYTES + bytes.len());
                return Ok(Some(message));
            }
            let Some(bytes) = self.body.data().await.transpose()? else {
                return self.body.trailers().await?.as_ref().map_or(Ok(()), check_status).map(|()| None);
            };
            self.body.flow_control().release_capacity(bytes.len())?;
            self.unread.extend_from_slice(&bytes);
        }
    }
}
