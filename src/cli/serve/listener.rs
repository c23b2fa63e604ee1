//! The options that fill [`api::Options`].

use std::{ffi::OsString, net::IpAddr, path::PathBuf};

use prometheus_client::metrics::counter::Counter;

use super::api_limits::{ApiLimits, SimLimits};
use crate::api;

#[derive(clap::Args)]
pub struct ListenerArgs {
    /// Serve the web client from this folder instead of the embedded copy
    #[arg(long, env = "CARDHALL_WEB_DIR", value_name = "DIR")]
    web_dir: Option<PathBuf>,
    #[command(flatten)]
    access: AccessArgs,
    #[command(flatten)]
    limits: ApiLimits,
    #[command(flatten)]
    simulation: SimLimits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Access")]
struct AccessArgs {
    /// Serve TLS with this PEM certificate chain; SIGHUP reads it again
    #[arg(long, env = "CARDHALL_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<OsString>,
    /// The certificate's PEM private key
    #[arg(long, env = "CARDHALL_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<OsString>,
    /// An origin, such as https://example.org, whose pages may call the server; any number of times
    #[arg(long, env = "CARDHALL_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<String>,
    /// A host name that a server on loopback answers to, as behind a proxy; any number of times
    #[arg(long, env = "CARDHALL_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    /// An address beside loopback that may read /metrics; any number of times
    #[arg(long, env = "CARDHALL_METRICS_FROM", value_name = "IP", value_delimiter = ',')]
    metrics_from: Vec<IpAddr>,
}

impl ListenerArgs {
    pub fn into_options(self, dropped_log_lines: Counter) -> api::Options {
        let Self { web_dir, access, limits, simulation } = self;
        api::Options {
            web_dir,
            tls: api::Tls { cert: access.tls_cert, key: access.tls_key },
            origins: api::Origins { allow_origin: access.allow_origin, allow_host: access.allow_host },
            metrics_from: access.metrics_from,
            limits: limits.into(),
            simulation: simulation.into(),
            dropped_log_lines,
        }
    }
}
