//! How the subcommands reach a server: addresses, TLS, the player's key, and failing over.

mod keys;

use std::{error::Error as _, path::PathBuf, time::Duration};

use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use tonic::{
    Code, Request, Response, Status,
    metadata::AsciiMetadataValue,
    service::{Interceptor, interceptor::InterceptedService},
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint},
};

use tonic_types::StatusExt;

use super::terminal::clean;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:50051";
const WRITE_PAUSES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(2)];

#[derive(Clone, Default, clap::Args)]
pub struct ServerArgs {
    /// The server, as HOST:PORT or https://HOST:PORT; several, with commas, are tried in turn [default: 127.0.0.1:50051]
    #[arg(long, env = "CARDHALL_SERVER", value_name = "ADDR", value_delimiter = ',', global = true)]
    pub server: Vec<String>,
    /// A PEM certificate to trust for TLS, beside the system's
    #[arg(long, env = "CARDHALL_TLS_CA", value_name = "FILE", global = true)]
    pub tls_ca: Option<PathBuf>,
    /// A player's key, instead of the one kept in the config folder
    #[arg(long, env = "CARDHALL_KEY", hide_env_values = true, global = true)]
    pub key: Option<String>,
    /// The name to register on first use [default: your login name]
    #[arg(long, env = "CARDHALL_PLAYER", value_name = "NAME", global = true)]
    pub player: Option<String>,
    /// The operator's secret, where registration is closed
    #[arg(long, env = "CARDHALL_REGISTRATION_SECRET", value_name = "SECRET", hide_env_values = true, global = true)]
    pub registration_secret: Option<String>,
}

/// What a generated client is built on: `GameServiceClient::new(link)`.
pub type Link = InterceptedService<Channel, Bearer>;

#[derive(Clone, Default)]
pub struct Bearer(Option<AsciiMetadataValue>);

impl Bearer {
    fn new(key: &str) -> anyhow::Result<Self> {
        let mut value: AsciiMetadataValue =
            format!("Bearer {}", key.trim()).parse().context("the key has characters that no key has")?;
        value.set_sensitive(true);
        Ok(Self(Some(value)))
    }
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(value) = &self.0 {
            request.metadata_mut().insert("authorization", value.clone());
        }
        Ok(request)
    }
}

pub struct Client {
    addresses: Vec<String>,
    channels: Vec<Channel>,
    current: Mutex<usize>,
    bearer: Bearer,
}

impl Client {
    /// Calls carry no key. Nothing connects until the first call.
    pub fn anonymous(args: &ServerArgs) -> anyhow::Result<Self> {
        let addresses = if args.server.is_empty() { vec![DEFAULT_ADDRESS.to_owned()] } else { args.server.clone() };
        let channels = addresses
            .iter()
            .map(|address| {
                Ok(endpoint(address, args)
                    .with_context(|| format!("cannot use {}", crate::text::quoted(address)))?
                    .connect_lazy())
            })
            .collect::<anyhow::Result<_>>()?;
        Ok(Self { addresses, channels, current: Mutex::new(0), bearer: Bearer::default() })
    }

    /// Calls carry the user's key. On first use this registers a player, and keeps the key.
    pub async fn player(args: &ServerArgs) -> anyhow::Result<Self> {
        Self::signed_in(args, true).await?.context("cannot register")
    }

    /// The same, but `None` instead of registering.
    pub async fn known_player(args: &ServerArgs) -> anyhow::Result<Option<Self>> {
        Self::signed_in(args, false).await
    }

    async fn signed_in(args: &ServerArgs, may_register: bool) -> anyhow::Result<Option<Self>> {
        let mut client = Self::anonymous(args)?;
        match &args.key {
            Some(key) => client.bearer = Bearer::new(key)?,
            None => keys::sign_in(&mut client, args, may_register).await?,
        }
        Ok(client.bearer.0.is_some().then_some(client))
    }

    /// The server that is in use now.
    pub fn link(&self) -> Link {
        InterceptedService::new(self.channels[*self.current.lock()].clone(), self.bearer.clone())
    }

    /// Makes a call that is safe to repeat, moving on to the next server while one is out of reach.
    pub async fn try_call<T, F>(&self, call: impl Fn(Link) -> F) -> Result<T, Status>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        let mut untried = self.channels.len();
        loop {
            let at = *self.current.lock();
            match call(self.link()).await {
                Err(status) if is_passing(&status) => {
                    *self.current.lock() = (at + 1) % self.channels.len();
                    untried -= 1;
                    if untried == 0 {
                        return Err(status);
                    }
                }
                answer => return answer.map(Response::into_inner),
            }
        }
    }

    /// Makes a call that writes. Its answer may have been lost, so it is sent again for a while.
    pub async fn try_write<T, F>(&self, call: impl Fn(Link) -> F) -> Result<T, Status>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        for pause in WRITE_PAUSES {
            match self.try_call(&call).await {
                Err(status) if is_passing(&status) => tokio::time::sleep(pause).await,
                answer => return answer,
            }
        }
        self.try_call(call).await
    }

    /// As [`Client::try_call`], with the error as a sentence for the user.
    pub async fn call<T, F>(&self, call: impl Fn(Link) -> F) -> anyhow::Result<T>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        self.try_call(call).await.map_err(|status| self.explain(&status))
    }

    pub fn explain(&self, status: &Status) -> anyhow::Error {
        let Some(cause) = std::iter::successors(status.source(), |&error| error.source()).last() else {
            return anyhow!("{}", clean(status.message()));
        };
        let (cause, servers) = (cause.to_string(), self.addresses.join(" or "));
        if crate::api::is_about_authority(&cause) {
            anyhow!("cannot trust {servers}: {}", crate::api::MARKED_AS_AUTHORITY)
        } else if cause.contains("UnknownIssuer") {
            anyhow!("cannot trust {servers}: its certificate's issuer is unknown; name that issuer with --tls-ca")
        } else if cause.contains("certificate") {
            anyhow!("cannot trust {servers}: {}", clean(&cause))
        } else {
            anyhow!("no answer from {servers} ({cause}); is `cardhall serve` running there?")
        }
    }
}

/// The connection broke or the server asks for a retry, as against a refusal of the request itself.
pub fn is_passing(status: &Status) -> bool {
    status.code() == Code::Unavailable || status.source().is_some()
}

/// The database has gone back in time, so what was shown of the game no longer holds.
pub fn is_history_lost(status: &Status) -> bool {
    status.get_details_error_info().is_some_and(|info| info.reason == "HISTORY_LOST")
}

/// An id under which a request lands once, however often it is sent.
pub fn request_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

fn endpoint(address: &str, args: &ServerArgs) -> anyhow::Result<Endpoint> {
    let scheme = if args.tls_ca.is_some() { "https" } else { "http" };
    let url = if address.contains("://") { address.to_owned() } else { format!("{scheme}://{address}") };
    let endpoint = Endpoint::from_shared(url.clone())?
        .connect_timeout(Duration::from_secs(5))
        .http2_keep_alive_interval(Duration::from_secs(10))
        .keep_alive_timeout(Duration::from_secs(10));
    if !url.starts_with("https://") {
        return Ok(endpoint);
    }
    let mut tls = ClientTlsConfig::new().with_native_roots();
    if let Some(path) = &args.tls_ca {
        let pem = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        tls = tls.ca_certificate(Certificate::from_pem(pem));
    }
    Ok(endpoint.tls_config(tls)?)
}
