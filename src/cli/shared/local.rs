//! The server on the user's own data folder. The first command that needs it hosts it, and the others find it.

use std::{
    fs::{DirBuilder, File, TryLockError},
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;

use super::embedded::{Embedded, OnFoul};
use crate::{
    api::Hosted,
    client::{BRIEF_PATIENCE, Client, RETRY_PAUSE},
};

const DATABASE: &str = "cardhall.db";

/// The server runs, and others are sent to it, for as long as this lives.
struct Host {
    _server: Embedded,
    _lock: File,
}

/// Each program has its own, since the one that hosts a folder must have all its games.
pub fn usual_folder(hosted: &Hosted) -> anyhow::Result<PathBuf> {
    Ok(dirs::data_dir().context("there is no data folder; set CARDHALL_DATA_DIR")?.join(hosted.name))
}

pub fn has_games(folder: &Path) -> bool {
    folder.join(DATABASE).exists()
}

/// A client of the folder's games. When their host has gone, it finds the next, or becomes it.
pub async fn client(folder: PathBuf, hosted: Hosted) -> anyhow::Result<Client> {
    let folder = Arc::new(Folder { path: folder, hosted, host: tokio::sync::Mutex::default() });
    // The last host may be leaving just now.
    let mut retries = 5;
    let address = loop {
        match folder.address().await {
            Err(_) if retries > 0 => retries -= 1,
            address => break address?,
        }
        tokio::time::sleep(RETRY_PAUSE).await;
    };
    let locate = move || {
        let folder = folder.clone();
        async move { folder.address().await.ok() }
    };
    Ok(Client::builder(&address).locate(locate).build()?.with_patience(BRIEF_PATIENCE))
}

struct Folder {
    path: PathBuf,
    hosted: Hosted,
    /// If it is this process.
    host: tokio::sync::Mutex<Option<Host>>,
}

impl Folder {
    async fn address(&self) -> anyhow::Result<String> {
        let mut host = self.host.lock().await;
        let (address, started) = find_or_host(&self.path, &self.hosted).await?;
        *host = started.or(host.take());
        Ok(address)
    }
}

/// The address of the folder's server, which is started here unless another process has done so.
async fn find_or_host(folder: &Path, hosted: &Hosted) -> anyhow::Result<(String, Option<Host>)> {
    let (mut notice, lock) = open_files(folder).with_context(|| format!("cannot use {}", folder.display()))?;
    // Held until the end, so that whoever finds `lock` taken reads the address of its present holder.
    notice = tokio::task::spawn_blocking(move || notice.lock().map(|()| notice)).await??;
    match lock.try_lock() {
        Ok(()) => {
            let server = Embedded::start(&folder.join(DATABASE), hosted, OnFoul::Refuse).await?;
            let address = server.address().to_string();
            notice.set_len(0)?;
            notice.write_all(address.as_bytes())?;
            Ok((address, Some(Host { _server: server, _lock: lock })))
        }
        Err(TryLockError::WouldBlock) => {
            let mut address = String::new();
            notice.read_to_string(&mut address)?;
            Ok((address, None))
        }
        Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock {}", folder.display())),
    }
}

fn open_files(folder: &Path) -> std::io::Result<(File, File)> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let open = |name| File::options().read(true).write(true).create(true).truncate(false).open(folder.join(name));
    Ok((open("host.address")?, open("host.lock")?))
}
