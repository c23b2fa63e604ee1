//! The games that a server hosts, which may be others than this program has.

use anyhow::Context;

use crate::{
    client::Client,
    terminal::{
        clean,
        words::{list, say},
    },
    text::quoted,
    wire::pb,
};

#[derive(Default)]
pub struct Kinds(Vec<pb::GameKindInfo>);

impl Kinds {
    pub async fn of(client: &Client) -> anyhow::Result<Self> {
        Ok(Self(client.game_kinds().await?))
    }

    pub fn all(&self) -> &[pb::GameKindInfo] {
        &self.0
    }

    /// In any letter case.
    pub fn named(&self, name: &str) -> anyhow::Result<&pb::GameKindInfo> {
        let names = || list(self.0.iter().map(|info| clean(&info.name)));
        (self.0.iter().find(|info| info.name.eq_ignore_ascii_case(name)))
            .with_context(|| say!("not-hosted", game = quoted(name), games = names()))
    }

    /// The `kind` of a request that lists this game alone, or with no name, any game.
    pub fn filter(&self, name: Option<&str>) -> anyhow::Result<i32> {
        name.map_or(Ok(0), |name| Ok(self.named(name)?.kind))
    }

    /// A stored game's kind may be one that the server lacks, and then has only its number.
    pub fn name(&self, kind: i32) -> String {
        self.numbered(kind).map_or_else(|| kind.to_string(), |info| info.name.clone())
    }

    /// Safe to print.
    pub fn title(&self, kind: i32) -> String {
        match self.numbered(kind).filter(|info| !info.title.is_empty()) {
            Some(info) => clean(&info.title),
            // An older server sends no titles.
            None => clean(&self.name(kind)),
        }
    }

    fn numbered(&self, kind: i32) -> Option<&pb::GameKindInfo> {
        self.0.iter().find(|info| info.kind == kind)
    }
}
