//! A built-in bot that plays from the views that a server sends.

use std::sync::Arc;

use anyhow::bail;
use rand::SeedableRng;

use crate::{
    bots::Trust,
    client::serve::{PlaySeat, by_closure},
    engine::Rng,
    text::quoted,
    wire::{AnyBot, Kind, Registry, pb},
};

/// One for each game.
pub struct Bots(Vec<(&'static Kind, Arc<dyn AnyBot>)>);

impl Bots {
    /// For each of the `chosen` games, or with none chosen, for those of the server's games that have this bot.
    pub fn new(
        spec: &str,
        registry: &'static Registry,
        chosen: &[&pb::GameKindInfo],
        on_server: &[pb::GameKindInfo],
    ) -> anyhow::Result<Self> {
        let build = |kind: &'static Kind| anyhow::Ok((kind, kind.bot(spec, Trust::Operator)?));
        if !chosen.is_empty() {
            return chosen.iter().map(|info| build(registry.named(&info.name)?)).collect::<Result<_, _>>().map(Self);
        }
        let name = spec.split(':').next().unwrap_or(spec);
        let kinds = on_server.iter().filter_map(|info| registry.kind(info.kind).ok());
        let bots = Registry::bots(kinds.clone(), spec)?;
        if bots.is_empty() {
            let mut names: Vec<_> = kinds.flat_map(|kind| &kind.bots).map(|bot| bot.name).collect();
            names.sort_unstable();
            names.dedup();
            bail!("no game has a built-in bot {}; choose from {}", quoted(name), names.join(", "));
        }
        Ok(Self(bots))
    }

    pub fn games(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(kind, _)| kind.name)
    }

    pub fn into_play(self) -> PlaySeat {
        by_closure(move |view| {
            let (kind, bot) = self.0.iter().find(|(kind, _)| kind.id == view.kind).ok_or("it lacks this game")?;
            let mut rng = Rng::from_rng(&mut rand::rng());
            kind.choose(&**bot, view, &mut rng).map_err(|error| format!("it cannot use the server's view: {error}"))
        })
    }
}
