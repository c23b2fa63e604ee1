//! Energy Duel in the terminal.

mod choose;
mod look_up;
#[cfg(test)]
mod tests;

use super::words::{self, DuelWording};
use crate::{
    client::{Client, pages},
    say,
    terminal::{
        Emphasis, Opening, Screen,
        dialog::{Asked, Dialog},
    },
    wire::{
        pb::{self, DuelTurnPhase, duel_event::Event, event::Detail},
        words::{Scene, Wording},
    },
};

/// Fetches the server's card list.
pub fn open(client: &Client) -> Opening<'_> {
    Box::pin(async move {
        let cards = pages::cards(client).await?;
        Ok(Box::new(DuelWording::listing(|| cards)) as Box<dyn Screen>)
    })
}

impl Screen for DuelWording {
    fn wording(&self) -> &dyn Wording {
        self
    }

    fn choose(&self, scene: &Scene, legal: &[pb::Action], dialog: &mut Dialog) -> Option<Asked<pb::action::Action>> {
        let legal: Vec<_> = legal.iter().map(words::action).collect::<Option<_>>()?;
        Some(choose::choose(self.scene(scene), words::table(scene)?, &legal, dialog).map(pb::action::Action::Duel))
    }

    fn emphasis(&self, event: &Detail) -> Emphasis {
        match words::event(event).and_then(|event| event.event.as_ref()) {
            Some(Event::PhaseBegan(began)) if began.phase() == DuelTurnPhase::Start => Emphasis::Heading,
            Some(Event::PhaseBegan(_) | Event::Shuffled(())) => Emphasis::Faint,
            _ => Emphasis::Usual,
        }
    }

    fn advice(&self, scene: &Scene) -> Option<String> {
        Some(say!(scene, "duel-advice"))
    }

    fn look_up(&self, scene: &Scene, wanted: &str) -> Vec<String> {
        words::table(scene).map(|table| look_up::look_up(self.scene(scene), table, wanted)).unwrap_or_default()
    }
}
