//! Addresses, TLS, and the metadata that every call carries.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use futures_util::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;
use tonic::{
    Request, Status,
    metadata::AsciiMetadataValue,
    service::{Interceptor, interceptor::InterceptedService},
    transport::{self, Certificate, Channel, ClientTlsConfig, Endpoint},
};

use super::{Client, Error, PATIENCE, error::root_cause};
use crate::text::quoted;

/// What a generated client is built on: `GameServiceClient::new(link)`.
pub type Link = InterceptedService<Channel, Metadata>;

type Locate = Box<dyn Fn() -> BoxFuture<'static, Option<String>> + Send + Sync>;

/// How a [`Client`] reaches its server. [`Client::builder`] makes one.
#[must_use]
pub struct Builder {
    addresses: String,
    tls_ca: Option<Certificate>,
    locate: Option<Locate>,
}

impl Builder {
    pub(super) fn new(addresses: &str) -> Self {
        Self { addresses: addresses.to_owned(), tls_ca: None, locate: None }
    }

    /// Trusts a PEM certificate beside the system's. An address with no scheme then uses TLS.
    pub fn tls_ca(self, pem: impl AsRef<[u8]>) -> Self {
        Self { tls_ca: Some(Certificate::from_pem(pem)), ..self }
    }

    /// For a server that may move: `locate` is asked before each retry, and may give other addresses.
    pub fn locate<F>(self, locate: impl Fn() -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<String>> + Send + 'static,
    {
        Self { locate: Some(Box::new(move || locate().boxed())), ..self }
    }

    /// The client. It fails if an address or the certificate cannot be used.
    pub fn build(self) -> Result<Client, Error> {
        let connection = Connection {
            routes: Mutex::new(Routes::to(&self.addresses, self.tls_ca.as_ref())?),
            tls_ca: self.tls_ca,
            locate: self.locate,
            has_answered: AtomicBool::new(false),
            breaks: AtomicU64::new(0),
            kind_numbers: Mutex::default(),
        };
        Ok(Client {
            connection: Arc::new(connection),
            metadata: Metadata::default(),
            patience: PATIENCE,
            on_outage: None,
        })
    }
}

/// What the clones of a client share.
pub(super) struct Connection {
    routes: Mutex<Routes>,
    tls_ca: Option<Certificate>,
    locate: Option<Locate>,
    has_answered: AtomicBool,
    breaks: AtomicU64,
    /// By name. A game's number never changes, so it is asked for once.
    pub kind_numbers: Mutex<HashMap<String, i32>>,
}

/// There is at least one.
struct Routes {
    addresses: Vec<String>,
    channels: Vec<Channel>,
    current: usize,
}

impl Connection {
    /// The address in use, and its position.
    pub fn link(&self, metadata: &Metadata) -> (usize, Link) {
        let routes = self.routes.lock();
        (routes.current, InterceptedService::new(routes.channels[routes.current].clone(), metadata.clone()))
    }

    pub fn move_on_from(&self, at: usize) {
        let mut routes = self.routes.lock();
        routes.current = (at + 1) % routes.channels.len();
    }

    pub fn addresses(&self) -> Vec<String> {
        self.routes.lock().addresses.clone()
    }

    pub fn address_count(&self) -> usize {
        self.routes.lock().addresses.len()
    }

    pub fn note_answer(&self) {
        self.has_answered.store(true, Ordering::Relaxed);
    }

    pub fn note_break(&self) {
        self.breaks.fetch_add(1, Ordering::Relaxed);
    }

    pub fn breaks(&self) -> u64 {
        self.breaks.load(Ordering::Relaxed)
    }

    /// Silence means an outage, and not a wrong address.
    pub fn is_known_to_exist(&self) -> bool {
        self.locate.is_some() || self.has_answered.load(Ordering::Relaxed)
    }

    pub async fn relocate(&self) {
        if let Some(locate) = &self.locate
            && let Some(addresses) = locate().await
            && addresses != self.addresses().join(",")
            && let Ok(routes) = Routes::to(&addresses, self.tls_ca.as_ref())
        {
            *self.routes.lock() = routes;
        }
    }
}

impl Routes {
    fn to(addresses: &str, tls_ca: Option<&Certificate>) -> Result<Self, Error> {
        let addresses: Vec<String> = addresses.split(',').map(|address| address.trim().to_owned()).collect();
        let open = |address: &String| match endpoint(address, tls_ca) {
            Ok(endpoint) => Ok(endpoint.connect_lazy()),
            Err(error) => Err(Error::bad_request(format!("cannot use {}: {}", quoted(address), root_cause(&error)))),
        };
        Ok(Self { channels: addresses.iter().map(open).collect::<Result<_, _>>()?, addresses, current: 0 })
    }
}

pub(crate) fn url_of(address: &str, has_tls_ca: bool) -> String {
    let scheme = if has_tls_ca { "https" } else { "http" };
    if address.contains("://") { address.to_owned() } else { format!("{scheme}://{address}") }
}

fn endpoint(address: &str, tls_ca: Option<&Certificate>) -> Result<Endpoint, transport::Error> {
    let url = url_of(address, tls_ca.is_some());
    let endpoint = Endpoint::from_shared(url.clone())?
        .connect_timeout(Duration::from_secs(5))
        .http2_keep_alive_interval(Duration::from_secs(10))
        .keep_alive_timeout(Duration::from_secs(10));
    if !url.starts_with("https://") {
        return Ok(endpoint);
    }
    endpoint.tls_config(ClientTlsConfig::new().with_native_roots().ca_certificates(tls_ca.cloned()))
}

/// The part of a [`Link`] that adds the client's key and language to each call.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    authorization: Option<AsciiMetadataValue>,
    language: Option<AsciiMetadataValue>,
}

impl Metadata {
    pub(super) fn with_key(&self, key: &str) -> Result<Self, Error> {
        let mut value: AsciiMetadataValue = format!("Bearer {}", key.trim())
            .parse()
            .map_err(|_| Error::bad_request("the key has characters that no key has".to_owned()))?;
        value.set_sensitive(true);
        Ok(Self { authorization: Some(value), ..self.clone() })
    }

    pub(super) fn with_language(&self, language: &str) -> Result<Self, Error> {
        let value = language.parse().map_err(|_| Error::bad_request(format!("{} is no language", quoted(language))))?;
        Ok(Self { language: Some(value), ..self.clone() })
    }

    pub(super) fn key(&self) -> Option<&str> {
        self.authorization.as_ref()?.to_str().ok()?.strip_prefix("Bearer ")
    }

    pub(super) fn has_key(&self) -> bool {
        self.authorization.is_some()
    }
}

impl Interceptor for Metadata {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        for (name, value) in [("authorization", &self.authorization), ("accept-language", &self.language)] {
            if let Some(value) = value {
                request.metadata_mut().insert(name, value.clone());
            }
        }
        Ok(request)
    }
}
