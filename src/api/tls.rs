//! The server's certificate.

use std::{ffi::OsString, path::Path, sync::Arc};

use anyhow::{Context, anyhow, bail};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        Error, RootCertStore, ServerConfig,
        client::verify_server_cert_signed_by_trust_anchor,
        crypto::{CryptoProvider, ring},
        pki_types::{CertificateDer, PrivateKeyDer, UnixTime, pem::PemObject},
        server::ParsedCertificate,
    },
};

/// What a certificate of plain `openssl req -x509` lacks.
pub const MARKED_AS_AUTHORITY: &str = "the server's certificate is marked as an authority's (CA:TRUE), which \
    cardhall's own commands and other strict clients refuse; make it again with \
    `openssl req -x509 -addext basicConstraints=critical,CA:FALSE -addext subjectAltName=DNS:HOST ...`";

/// An empty name counts as none, so that an environment file can turn off what a unit has set.
#[derive(Clone, Default)]
pub struct Tls {
    /// A PEM file with the certificate chain.
    pub cert: Option<OsString>,
    /// A PEM file with the certificate's private key.
    pub key: Option<OsString>,
}

impl Tls {
    /// Reads the files.
    pub fn acceptor(&self) -> anyhow::Result<Option<TlsAcceptor>> {
        let files = [&self.cert, &self.key].map(|name| name.as_ref().filter(|name| !name.is_empty()));
        let (cert, key) = match files {
            [Some(cert), Some(key)] => (Path::new(cert), Path::new(key)),
            [None, None] => return Ok(None),
            _ => bail!("give both --tls-cert and --tls-key, or neither"),
        };
        let chain: Vec<_> = CertificateDer::pem_file_iter(cert)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read --tls-cert {}", cert.display()))?;
        let own = chain.first().with_context(|| format!("--tls-cert {} holds no PEM certificate", cert.display()))?;
        let own = ParsedCertificate::try_from(own)
            .with_context(|| format!("--tls-cert {} is not a sound X.509 version 3 certificate", cert.display()))?;
        let secret = PrivateKeyDer::from_pem_file(key)
            .with_context(|| format!("cannot read an unencrypted PEM key from --tls-key {}", key.display()))?;

        let provider = cryptography();
        if is_authority(&own, &provider) {
            tracing::warn!("{MARKED_AS_AUTHORITY}");
        }
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, secret);
        let mut config = config.map_err(|error| match error {
            Error::InconsistentKeys(_) => anyhow!("--tls-key does not go with --tls-cert"),
            _ => anyhow!(
                "--tls-key {} is of an unsupported kind; use RSA of 2048 to 4096 bits, ECDSA P-256 or P-384, or Ed25519",
                key.display()
            ),
        })?;
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(Some(Arc::new(config).into()))
    }
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but its rival takes minutes to build")]
pub fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

/// A client finds this before it looks for the issuer, so no root is needed.
fn is_authority(own: &ParsedCertificate<'_>, provider: &CryptoProvider) -> bool {
    let algorithms = provider.signature_verification_algorithms.all;
    verify_server_cert_signed_by_trust_anchor(own, &RootCertStore::empty(), &[], UnixTime::now(), algorithms)
        .is_err_and(|error| is_about_authority(&error.to_string()))
}

/// rustls has no variant for this error, and passes on its verifier's name for it.
pub fn is_about_authority(error: &str) -> bool {
    error.contains("CaUsedAsEndEntity")
}
