use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::games::duel::cards::CardList;

const PICTURE_KINDS: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("svg", "image/svg+xml"),
];

/// The pictures that the card list names and that `--pictures` held at the start. No other file is ever served.
#[derive(Default)]
pub struct Pictures {
    folder: PathBuf,
    present: HashSet<String>,
}

impl Pictures {
    pub fn find(folder: Option<&Path>, cards: &CardList) -> anyhow::Result<Self> {
        let Some(folder) = folder else { return Ok(Self::default()) };
        let folder = folder.canonicalize().with_context(|| format!("cannot open --pictures {}", folder.display()))?;
        let mut pictures = Self { folder, present: HashSet::new() };
        let named = cards.cards().iter().map(|card| &card.pictures_path);
        pictures.present = named.filter(|name| pictures.locate(name).is_some()).cloned().collect();
        tracing::info!(pictures = pictures.present.len(), "pictures found");
        Ok(pictures)
    }

    pub fn has(&self, name: &str) -> bool {
        self.present.contains(name)
    }

    /// The file and its media type.
    pub fn file(&self, name: &str) -> Option<(PathBuf, &'static str)> {
        // A browser drops the `./` of a path before it asks.
        (self.has(name) || self.has(&format!("./{name}"))).then(|| self.locate(name))?
    }

    /// Links and `..` are resolved first, so that neither leads out of the folder.
    fn locate(&self, name: &str) -> Option<(PathBuf, &'static str)> {
        let path = self.folder.join(name.replace('\\', "/")).canonicalize().ok()?;
        let extension = path.extension()?;
        let &(_, kind) = PICTURE_KINDS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
        (path.starts_with(&self.folder) && path.is_file()).then_some((path, kind))
    }
}
