//! The server on the user's own data folder. The first command that needs it hosts it, and the others find it.

use std::{
    fs::{DirBuilder, File, TryLockError},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::cli::serve::{Embedded, EmbeddedOptions};

const DATABASE: &str = "cardhall.db";

/// The server runs, and others are sent to it, for as long as this lives.
pub struct Host {
    _server: Embedded,
    _lock: File,
}

pub fn usual_folder() -> anyhow::Result<PathBuf> {
    Ok(dirs::data_dir().context("there is no data folder; set CARDHALL_DATA_DIR")?.join("cardhall"))
}

pub fn has_games(folder: &Path) -> bool {
    folder.join(DATABASE).exists()
}

/// The address of the folder's server, which is started here unless another process has done so.
pub async fn find_or_host(folder: &Path) -> anyhow::Result<(String, Option<Host>)> {
    let (mut notice, lock) = open_files(folder).with_context(|| format!("cannot use {}", folder.display()))?;
    // Held until the end, so that whoever finds `lock` taken reads the address of its present holder.
    notice = tokio::task::spawn_blocking(move || notice.lock().map(|()| notice)).await??;
    match lock.try_lock() {
        Ok(()) => {
            let server = Embedded::start(&folder.join(DATABASE), EmbeddedOptions::default()).await?;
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
