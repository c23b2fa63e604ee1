//! Writing a file whole or not at all.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A new file beside `path`, which goes when it is dropped, unless [`finish`] has put it in that path's place.
pub fn begin(path: &Path) -> anyhow::Result<NamedTempFile> {
    ensure!(path.metadata().ok().is_none_or(|found| found.is_file()), "it is not a regular file");
    Ok(tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?)
}

pub fn finish(file: NamedTempFile, path: &Path) -> anyhow::Result<()> {
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Whatever happens, the file holds either its old contents or all of the new.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let write = || {
        let mut file = begin(path)?;
        file.write_all(contents.as_ref())?;
        finish(file, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
