//! The flags that name a server, and the client that they describe.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::{
    api,
    client::{
        self, BRIEF_PATIENCE, Client,
        keys::{IfNew, Owner},
    },
    terminal::{program_name, words::say},
    text::{clean, quoted},
};

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:50051";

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

impl ServerArgs {
    /// Its calls carry no key, and are retried only briefly.
    pub fn client(&self) -> anyhow::Result<Client> {
        let mut builder = Client::builder(&self.addresses());
        if let Some(path) = &self.tls_ca {
            builder = builder.tls_ca(std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?);
        }
        Ok(builder.build()?.with_patience(BRIEF_PATIENCE))
    }

    /// With commas between them.
    pub fn addresses(&self) -> String {
        if self.server.is_empty() { DEFAULT_ADDRESS.to_owned() } else { self.server.join(",") }
    }

    /// The address of a page of the web client on the first server.
    pub fn link(&self, route: &str) -> String {
        let address = self.server.first().map_or(DEFAULT_ADDRESS, |first| first.trim().trim_end_matches('/'));
        clean(&format!("{}{address}/#/{route}", if address.contains("://") { "" } else { "http://" }))
    }

    /// The shell words that name the same server in another command.
    pub fn flags(&self) -> Vec<String> {
        let absolute = |file: &PathBuf| std::path::absolute(file).unwrap_or_else(|_| file.clone());
        let trusted = self.tls_ca.iter().flat_map(|file| ["--tls-ca".to_owned(), absolute(file).display().to_string()]);
        ["--server".to_owned(), self.addresses()].into_iter().chain(trusted).collect()
    }

    /// Registers a player who is new.
    pub fn registration(&self) -> IfNew<'_> {
        IfNew::Register { secret: self.registration_secret.as_deref().unwrap_or_default() }
    }

    /// A clone of `client` with the user's key.
    pub async fn as_user(&self, client: &Client, if_new: IfNew<'_>) -> anyhow::Result<Client> {
        Ok(match &self.key {
            Some(key) => client.with_key(key)?,
            None => client.with_kept_key(Owner::User(self.player.as_deref()), if_new).await?,
        })
    }

    /// For a `--bot` flag, which names a bot that the user has run before. `if_new` is for the user.
    pub async fn as_user_or_bot(
        &self,
        client: &Client,
        bot: Option<&str>,
        if_new: IfNew<'_>,
    ) -> anyhow::Result<Client> {
        let Some(name) = bot else { return self.as_user(client, if_new).await };
        let client = self.as_bot(client, name, IfNew::StayWithout).await?;
        ensure!(client.has_key(), say!("no-such-bot", who = clean(name)));
        Ok(client)
    }

    /// A clone of `client` with the key of the bot of that name.
    pub async fn as_bot(&self, client: &Client, name: &str, if_new: IfNew<'_>) -> anyhow::Result<Client> {
        if let Some(key) = &self.key {
            if let Some(bot) = client.with_key_of(name, key).await? {
                return Ok(bot);
            }
            // The variable may well hold the user's own key.
            let is_inherited = std::env::var("CARDHALL_KEY").is_ok_and(|inherited| inherited == *key);
            ensure!(is_inherited, "--key is not the key of {} on this server", quoted(name));
        }
        client.with_kept_key(Owner::Bot(name), if_new).await.map_err(|error| match error.reason() {
            "NAME_TAKEN" => anyhow::anyhow!("{error}, or if that bot is yours, give its key with --key"),
            _ => error.into(),
        })
    }
}

/// What to do about a server that cannot be reached.
pub fn advice(error: &client::Error) -> Option<String> {
    let message = error.to_string();
    match error.reason() {
        client::Error::UNREACHABLE => Some(format!("is `{} serve` running there?", program_name())),
        client::Error::UNTRUSTED if api::is_about_authority(&message) => Some(api::MARKED_AS_AUTHORITY.to_owned()),
        client::Error::UNTRUSTED if message.contains("UnknownIssuer") => {
            Some("its certificate's issuer is unknown; name that issuer with --tls-ca".to_owned())
        }
        _ => None,
    }
}
