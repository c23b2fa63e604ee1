//! The user's keys: in the config folder, one file a server and one key a line, readable by that user alone. Each bot
//! has a folder of its own there. The Python package keeps them in the same way.
//!
//! A file holds several keys because an address may serve another database tomorrow, and a key that is
//! overwritten is lost for good.

use std::{
    env,
    fs::{DirBuilder, File, OpenOptions},
    io::{self, Read, Seek, SeekFrom, Write},
    net::IpAddr,
    path::{Path, PathBuf},
};

use hmac::{Hmac, KeyInit, Mac};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tonic::Code;

use super::{Client, Error};
use crate::{
    text::{clean, name_key},
    wire::pb::{self, player_service_client::PlayerServiceClient},
};

const ESCAPED_IN_FOLDERS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'.').remove(b'-').remove(b'~');

/// Whose key is meant.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// With the name to register, if it is not to be the login name.
    User(Option<&'a str>),
    Bot(&'a str),
}

/// What to do for an owner who has no key on this server.
#[derive(Clone, Copy)]
pub enum IfNew<'a> {
    Register { secret: &'a str },
    StayWithout,
}

impl Client {
    /// A clone that calls as the bot of that name. The first use registers it, and keeps its key in the config
    /// folder, where later runs, `cardhall bot run` and the Python package find it.
    ///
    /// `CARDHALL_KEY` is used instead if it is that bot's key. Registration sends `CARDHALL_REGISTRATION_SECRET`.
    pub async fn as_bot(&self, name: &str) -> Result<Self, Error> {
        let secret = env::var("CARDHALL_REGISTRATION_SECRET").unwrap_or_default();
        match self.with_key_of(name, &env::var("CARDHALL_KEY").unwrap_or_default()).await? {
            Some(bot) => Ok(bot),
            None => self.with_kept_key(Owner::Bot(name), IfNew::Register { secret: &secret }).await,
        }
    }

    /// A clone with that key, if it is the key of the player of that name.
    pub(crate) async fn with_key_of(&self, name: &str, key: &str) -> Result<Option<Self>, Error> {
        if key.trim().is_empty() {
            return Ok(None);
        }
        let player = self.with_key(key)?;
        Ok(player.own_name().await?.is_some_and(|own| name_key(&own) == name_key(name)).then_some(player))
    }

    /// `None` if the server does not know the key.
    async fn own_name(&self) -> Result<Option<String>, Error> {
        let ask = |link| async { PlayerServiceClient::new(link).get_player(pb::GetPlayerRequest {}).await };
        match self.call(ask).await {
            Ok(player) => Ok(Some(player.name)),
            Err(error) if error.code() == Code::Unauthenticated => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// A clone with the key that is kept for `owner`.
    pub(crate) async fn with_kept_key(&self, owner: Owner<'_>, if_new: IfNew<'_>) -> Result<Self, Error> {
        let path = self.key_file(&folder(owner)?);
        let (mut file, known) = read_locked(&path).await?;
        let others =
            self.namesakes_files(owner)?.into_iter().filter(|other| *other != path).flat_map(std::fs::read_to_string);
        let all = others.chain([known.clone()]).collect::<Vec<_>>().join("\n");
        for key in all.split_whitespace().rev() {
            let player = self.with_key(key)?;
            if player.own_name().await?.is_some() {
                return Ok(player);
            }
        }
        let IfNew::Register { secret } = if_new else { return Ok(self.clone()) };

        let pending = path.with_extension("pending");
        let key = self.register_by_seed(owner, secret, &kept_seed(&pending).await?).await?;
        append(&mut file, &known, &key).map_err(cannot("write", &path))?;
        std::fs::remove_file(pending).ok();
        self.with_key(&key)
    }

    /// Keeps this client's key for `owner`, to be tried before any other.
    pub(crate) async fn keep_key(&self, owner: Owner<'_>) -> Result<(), Error> {
        let (path, key) = (self.key_file(&folder(owner)?), self.metadata.key().unwrap_or_default());
        let (mut file, known) = read_locked(&path).await?;
        if known.split_whitespace().next_back() != Some(key) {
            append(&mut file, &known, key).map_err(cannot("write", &path))?;
        }
        Ok(())
    }

    /// Keeps this client's key under a bot's new name, and no longer under the old one.
    pub(crate) async fn move_kept_key(&self, old: &str, new: &str) -> Result<(), Error> {
        self.keep_key(Owner::Bot(new)).await?;
        let Some(key) = self.metadata.key().filter(|_| name_key(old) != name_key(new)) else { return Ok(()) };
        for path in self.namesakes_files(Owner::Bot(old))? {
            blank_out(&path, key).map_err(cannot("write", &path))?;
        }
        Ok(())
    }

    fn key_file(&self, folder: &Path) -> PathBuf {
        // The same servers in another order are the same player.
        folder.join(self.addresses().iter().map(|address| file_name(address)).min().unwrap_or_default())
    }

    /// The key files that a bot has under any letter case of its name.
    fn namesakes_files(&self, owner: Owner<'_>) -> Result<Vec<PathBuf>, Error> {
        let Owner::Bot(name) = owner else { return Ok(Vec::new()) };
        let is_namesake = |entry: &std::fs::DirEntry| {
            let folder = entry.file_name();
            let escaped = folder.to_str().and_then(|folder| folder.strip_prefix("bot-"));
            escaped.is_some_and(|escaped| name_key(&percent_decode_str(escaped).decode_utf8_lossy()) == name_key(name))
        };
        let folders = std::fs::read_dir(folder(Owner::User(None))?).into_iter().flatten().flatten().filter(is_namesake);
        Ok(folders.map(|entry| self.key_file(&entry.path())).filter(|path| path.is_file()).collect())
    }

    /// The same `seed` makes the same requests, so a later run gets the key whose answer this one lost.
    async fn register_by_seed(&self, owner: Owner<'_>, secret: &str, seed: &str) -> Result<String, Error> {
        let derive = |text: String, bytes: usize| {
            let mac = Hmac::<sha2::Sha256>::new_from_slice(seed.as_bytes()).expect("HMAC takes any key");
            hex::encode(&mac.chain_update(text).finalize().into_bytes()[..bytes])
        };
        let (chosen, bot) = match owner {
            Owner::User(name) => (name, false),
            Owner::Bot(name) => (Some(name), true),
        };
        let login = ["USER", "USERNAME"].iter().find_map(|name| env::var(name).ok().filter(|user| !user.is_empty()));
        let login = login.unwrap_or_else(|| "player".to_owned());
        let mut name = chosen.unwrap_or(&login).to_owned();
        loop {
            let request_id = derive(format!("id {name}"), 16);
            let request = pb::RegisterRequest { name: name.clone(), bot, secret: secret.to_owned(), request_id };
            match self.register(request).await {
                Err(error) if error.code() == Code::AlreadyExists && chosen.is_none() => {
                    name = format!("{login}-{}", derive(format!("after {name}"), 3));
                }
                registered => return Ok(registered?.key),
            }
        }
    }
}

fn folder(owner: Owner<'_>) -> Result<PathBuf, Error> {
    let named = env::var_os("CARDHALL_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let config = (named.or_else(|| Some(dirs::config_dir()?.join("cardhall"))))
        .ok_or_else(|| Error::of_key_file("there is no config folder; set CARDHALL_CONFIG_DIR".to_owned()))?;
    Ok(match owner {
        Owner::User(_) => config,
        Owner::Bot(name) => config.join(format!("bot-{}", utf8_percent_encode(name, ESCAPED_IN_FOLDERS))),
    })
}

/// `known` is what the file holds.
fn append(file: &mut File, known: &str, key: &str) -> io::Result<()> {
    let separator = if known.is_empty() || known.ends_with('\n') { "" } else { "\n" };
    writeln!(file, "{separator}{key}")?;
    file.sync_all()
}

/// In place, so that no crash can cost the file its other keys.
fn blank_out(path: &Path, key: &str) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    for (at, _) in std::fs::read_to_string(path)?.match_indices(key) {
        file.seek(SeekFrom::Start(at as u64))?;
        file.write_all(" ".repeat(key.len()).as_bytes())?;
    }
    Ok(())
}

fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error + use<> {
    let what = clean(&format!("cannot {verb} {}", path.display()));
    move |error| Error::of_key_file(format!("{what}: {error}"))
}

/// A random secret, which stays the same while its file does.
async fn kept_seed(path: &Path) -> Result<String, Error> {
    let (mut file, mut seed) = read_locked(path).await?;
    if seed.is_empty() {
        seed = hex::encode(rand::random::<[u8; 32]>());
        file.write_all(seed.as_bytes()).map_err(cannot("write", path))?;
    }
    Ok(seed)
}

/// The wait for the lock has a thread of its own, since another task on this one may hold it.
async fn read_locked(path: &Path) -> Result<(File, String), Error> {
    let owned = path.to_owned();
    let read = tokio::task::spawn_blocking(move || {
        let (mut file, mut text) = (open_private(&owned)?, String::new());
        file.read_to_string(&mut text).map(|_| (file, text))
    });
    read.await.unwrap_or_else(|stopped| Err(stopped.into())).map_err(cannot("open", path))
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
fn open_private(path: &Path) -> io::Result<File> {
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
