//! The user's keys: in the config folder, one file a server and one key a line, readable by that user alone.
//!
//! A file holds several keys because an address may serve another database tomorrow, and a key that is
//! overwritten is lost for good.

use std::{
    fs::{DirBuilder, File, OpenOptions},
    io::{Read, Write},
    net::IpAddr,
    path::PathBuf,
};

use anyhow::Context;
use tonic::Code;

use super::server::ServerArgs;
use crate::{
    client::Client,
    wire::pb::{self, player_service_client::PlayerServiceClient},
};

/// A clone of `client` with the user's key. A user who has none here is registered, or else stays without.
pub async fn sign_in(client: &Client, args: &ServerArgs, may_register: bool) -> anyhow::Result<Client> {
    if let Some(key) = &args.key {
        return Ok(client.with_key(key)?);
    }
    let folder = match std::env::var_os("CARDHALL_CONFIG_DIR") {
        Some(folder) => PathBuf::from(folder),
        None => dirs::config_dir().context("there is no config folder; set CARDHALL_CONFIG_DIR")?.join("cardhall"),
    };
    // The same servers in another order are the same player.
    let name = client.addresses().iter().map(|address| file_name(address)).min().unwrap_or_default();
    let path = folder.join(name);
    let mut known = String::new();
    let mut file = open_private(&path)
        .and_then(|mut file| file.read_to_string(&mut known).map(|_| file))
        .with_context(|| format!("cannot open {}", path.display()))?;

    for key in known.split_whitespace() {
        let player = client.with_key(key)?;
        let ask = |link| async { PlayerServiceClient::new(link).get_player(pb::GetPlayerRequest {}).await };
        match player.call(ask).await {
            Ok(_) => return Ok(player),
            Err(error) if error.code() == Code::Unauthenticated => {}
            Err(error) => return Err(error.into()),
        }
    }
    if !may_register {
        return Ok(client.clone());
    }
    let key = register(client, args).await?;
    let separator = if known.is_empty() || known.ends_with('\n') { "" } else { "\n" };
    writeln!(file, "{separator}{key}")
        .and_then(|()| file.sync_all())
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(client.with_key(&key)?)
}

async fn register(client: &Client, args: &ServerArgs) -> anyhow::Result<String> {
    let login = ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok().filter(|user| !user.is_empty()));
    let login = login.unwrap_or_else(|| "player".to_owned());
    let mut request = pb::RegisterRequest {
        name: args.player.clone().unwrap_or_else(|| login.clone()),
        secret: args.registration_secret.clone().unwrap_or_default(),
        ..Default::default()
    };
    loop {
        match client.register(request.clone()).await {
            Err(error) if error.code() == Code::AlreadyExists && args.player.is_none() => {
                request.name = format!("{login}-{:06x}", rand::random::<u32>() >> 8);
            }
            registered => return Ok(registered?.key),
        }
    }
}

/// All servers on this machine share a file, since a local server often comes back on another port.
fn file_name(address: &str) -> String {
    let authority = address.rsplit("://").next().unwrap_or(address).trim_end_matches('/');
    let host = authority.rsplit_once(':').map_or(authority, |(host, _)| host).trim_matches(['[', ']']);
    if host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback()) {
        return "local.keys".to_owned();
    }
    let safe =
        authority.replace(|character: char| !character.is_ascii_alphanumeric() && !".-".contains(character), "_");
    format!("{safe}.keys")
}

/// Locked, so that two first uses at once register one player.
fn open_private(path: &std::path::Path) -> std::io::Result<File> {
    let mut folder = DirBuilder::new();
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folder.mode(0o700);
        options.mode(0o600);
    }
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    let file = options.read(true).append(true).create(true).open(path)?;
    file.lock()?;
    Ok(file)
}
