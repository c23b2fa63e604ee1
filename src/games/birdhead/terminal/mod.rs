//! BirdHead in the terminal: a play is chosen by its number, or by its cards.

use super::words::{self, BirdheadWording, faces};
use crate::{
    client::Client,
    say,
    terminal::{
        Emphasis, Opening, Screen,
        dialog::{Asked, Choice, Dialog, Question},
    },
    wire::{
        pb::{self, BirdheadAction, birdhead_event::Event, event::Detail},
        words::{Scene, Wording},
    },
};

pub fn open(_: &Client) -> Opening<'_> {
    Box::pin(async { Ok(Box::new(BirdheadWording) as Box<dyn Screen>) })
}

impl Screen for BirdheadWording {
    fn wording(&self) -> &dyn Wording {
        self
    }

    fn choose(&self, scene: &Scene, legal: &[pb::Action], dialog: &mut Dialog) -> Option<Asked<pb::action::Action>> {
        let legal: Vec<_> = legal.iter().map(words::action).collect::<Option<_>>()?;
        let mut title = self.question(scene)?;
        if words::table(scene)?.to_match.is_empty() {
            title = say!(scene, "birdhead-how-to-type", question = title);
        }
        let offer = |action: &&BirdheadAction| {
            let ranks: String = action.cards.iter().map(|rank| format!(" {rank}")).collect();
            Choice::new(faces(&action.cards)).or_typed(format!("p{ranks}"))
        };
        let chosen = dialog.ask(Question { compact: true, ..Question::new(title, legal.iter().map(offer)) });
        Some(chosen.map(|at| pb::action::Action::Birdhead(legal[at].clone())))
    }

    fn emphasis(&self, event: &Detail) -> Emphasis {
        match words::event(event) {
            Some(Event::RoundStarted(_) | Event::RoundScored(_)) => Emphasis::Strong,
            _ => Emphasis::Usual,
        }
    }
}
