//! The replays that `--save` keeps.

use std::{fs, path::Path};

use anyhow::Context;

use crate::{
    arena::{Fixture, Played, Terms},
    cli::shared::{
        entrants::{Entrants, Player},
        replay::file,
    },
    engine::Seed,
    hall::{GameId, bare_setup, digest},
    wire::pb,
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Save {
    /// Every game
    All,
    /// The games in which the first bot did not come first
    Lost,
}

pub struct Saver<'a> {
    pub which: Save,
    pub folder: &'a Path,
    /// Tells this run's files from those of others.
    pub run: &'a str,
    pub terms: &'a Terms,
    pub entrants: &'a Entrants,
}

impl Saver<'_> {
    /// Tells whether the game is one to keep. `number` counts the run's games from 1.
    pub fn offer(&self, number: u64, fixture: &Fixture<'_>, played: &Played) -> anyhow::Result<bool> {
        let first_bots = (0..fixture.seating.len()).filter(|&seat| fixture.seating[seat] == 0);
        let side = first_bots.min_by_key(|&seat| played.outcome.places()[seat]);
        if self.which == Save::Lost && side.is_none_or(|seat| played.outcome.places()[seat] == 1) {
            return Ok(false);
        }
        let name = format!("{}-{}-{number:04}", self.terms.kind.name, self.run);
        let id = GameId(i64::from_be_bytes(digest(&name)[..8].try_into()?) & i64::MAX);
        let text = file::write_record(id, side.unwrap_or(0), &self.record(fixture, played)?)?;
        let path = self.folder.join(name + ".json");
        fs::create_dir_all(self.folder)
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write the replay {}", path.display()))?;
        Ok(true)
    }

    fn record(&self, fixture: &Fixture<'_>, played: &Played) -> anyhow::Result<pb::GameRecord> {
        let Terms { kind, options, decks: plan, .. } = self.terms;
        let recorded = |&at: &usize| {
            let json = plan.decks()[at].to_stored();
            pb::RecordedDeck { digest: digest(&json).to_vec(), json }
        };
        let mut decks: Vec<_> = plan.choose(fixture).iter().map(recorded).collect();
        let seat = |(seat, &entrant): (usize, &usize)| pb::SeatSetup {
            name: self.entrants.labels[entrant].name.clone(),
            bot: true,
            built_in: matches!(self.entrants.players[entrant], Player::BuiltIn(_)),
            deck: decks.get(seat).map(|deck| deck.digest.clone()).unwrap_or_default(),
            ..Default::default()
        };
        let setup = pb::GameSetup {
            seed: Seed::from_number(fixture.seed).0.to_vec(),
            seeded: true,
            open_replay: true,
            seats: fixture.seating.iter().enumerate().map(seat).collect(),
            ..bare_setup(kind, fixture.seating.len(), None, options)?
        };
        decks.dedup();
        Ok(pb::GameRecord { setup: Some(setup), steps: played.steps.clone(), decks })
    }
}
