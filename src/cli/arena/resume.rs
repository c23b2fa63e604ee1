//! What a run that was cut short has counted, kept for `--resume`.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};

use crate::{arena::Progress, cli::shared::files};

pub struct Checkpoint(PathBuf);

impl Checkpoint {
    /// `run` tells runs with different games apart, so that several can share a folder.
    pub fn of(folder: &Path, run: &str) -> Self {
        Self(folder.join(format!("resume-{run}.json5")))
    }

    /// `new` is how the run's contests begin.
    pub fn read(&self, new: &[Progress]) -> anyhow::Result<Vec<Progress>> {
        let read = || {
            let text = match fs::read_to_string(&self.0) {
                Err(error) if error.kind() == ErrorKind::NotFound => bail!(
                    "no run with these games, bots, decks and seed was cut short here; they must all be as they were"
                ),
                text => text?,
            };
            // Unlike serde_json's, this reader gives each number back to its last bit.
            let kept: Vec<Progress> =
                jsonc_parser::parse_to_serde_value(&text, &Default::default()).context("it is damaged")?;
            ensure!(kept.len() == new.len() && kept.iter().zip(new).all(|(kept, new)| kept.fits(new)), "it is damaged");
            Ok(kept)
        };
        read().with_context(|| format!("cannot resume from {}", self.0.display()))
    }

    pub fn exists(&self) -> bool {
        self.0.exists()
    }

    pub fn write(&self, progress: &[Progress]) -> anyhow::Result<()> {
        fs::create_dir_all(files::folder_of(&self.0)).ok();
        files::replace(&self.0, serde_json::to_string(progress)?)
    }

    /// With its folder, if that holds nothing else.
    pub fn remove(&self) {
        if fs::remove_file(&self.0).is_ok() {
            fs::remove_dir(files::folder_of(&self.0)).ok();
        }
    }
}
