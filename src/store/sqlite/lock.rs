//! Keeps a second server off a database. The system frees the locks when the process dies.

use std::{
    fs::{File, TryLockError},
    path::Path,
    time::Duration,
};

use super::{private_file, with_suffix};
use crate::store::{Access, Error, Result};

/// It must outlive SQLite's connections: closing any descriptor of a file drops the process's POSIX locks on it.
pub struct ServerLock {
    _files: Vec<File>,
}

impl ServerLock {
    pub async fn take(database: &Path, access: Access) -> Result<Self> {
        let mut files = Vec::new();
        // The `-lock` file can be deleted, so the database is locked too. Elsewhere that would shut SQLite out.
        let locks_database = cfg!(target_os = "linux");
        if locks_database {
            files.push(File::open(database)?);
        }
        // Release 0.1 knows only this one.
        let beside = with_suffix(database, "-lock");
        if access == Access::Serve || !locks_database {
            files.push(private_file().create(true).open(beside)?);
        } else if beside.exists() {
            files.push(File::open(beside)?);
        }
        for file in &files {
            lock(file).await?;
        }
        Ok(Self { _files: files })
    }
}

/// Waits a moment for a server that is just exiting.
async fn lock(file: &File) -> Result<()> {
    for _ in 0..40 {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(25)).await,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(Error::Refused("another cardhall server is using it".to_owned()))
}
