//! Algolike in the terminal: the card to attack, then the number.

use super::words::{self, AlgolikeWording, cards, letter, missed};
use crate::{
    client::Client,
    say,
    terminal::{
        Opening, Screen,
        dialog::{Asked, Choice, Dialog, Question},
    },
    wire::{
        pb::{self, AlgolikeAction, AlgolikeView},
        words::{Scene, Wording, distinct},
    },
};

pub fn open(_: &Client) -> Opening<'_> {
    Box::pin(async { Ok(Box::new(AlgolikeWording) as Box<dyn Screen>) })
}

impl Screen for AlgolikeWording {
    fn wording(&self) -> &dyn Wording {
        self
    }

    fn choose(&self, scene: &Scene, legal: &[pb::Action], dialog: &mut Dialog) -> Option<Asked<pb::action::Action>> {
        let legal: Vec<_> = legal.iter().map(words::action).collect::<Option<_>>()?;
        Some(choose(scene, words::table(scene)?, &legal, dialog).map(pb::action::Action::Algolike))
    }
}

fn choose(
    scene: &Scene,
    table: &AlgolikeView,
    legal: &[&AlgolikeAction],
    dialog: &mut Dialog,
) -> Asked<AlgolikeAction> {
    let [far, near] = scene.far_and_near();
    let offer = |seat: u32, position: u32| {
        let card = cards(table, seat).get(position as usize).cloned().unwrap_or_default();
        let number = card.number.map(|number| format!("[{number}]")).unwrap_or_default();
        let label = say!(scene, "algolike-card", letter = letter(position));
        Choice::row(vec![label, number, scene.paint.dim(&missed(scene, &card))])
            .or_typed(letter(position).to_lowercase())
    };
    let attackers = distinct(legal.iter().filter_map(|action| action.attacker));
    let attacker = match attackers[..] {
        [] => None,
        _ => Some(dialog.pick(say!(scene, "algolike-ask-attacker"), &attackers, |&position| offer(near, position))?),
    };
    let legal = legal.iter().filter(|action| action.attacker == attacker);
    let targets = distinct(legal.clone().map(|action| action.target));
    let target = dialog.pick(say!(scene, "algolike-ask-target"), &targets, |&position| offer(far, position))?;

    let guesses: Vec<u32> = legal.filter(|action| action.target == target).map(|action| action.guess).collect();
    let tried = cards(table, far).get(target as usize).map_or(&[][..], |card| &card.missed);
    let in_sight = |guess: u32| {
        table.drawn == Some(guess)
            || table.hands.iter().flat_map(|hand| &hand.cards).any(|card| card.number == Some(guess))
    };
    let note = |&guess: &u32| match guess {
        _ if in_sight(guess) => Choice::new(scene.paint.dim(&say!(scene, "algolike-in-sight"))),
        _ if tried.contains(&guess) => Choice::new(scene.paint.dim(&say!(scene, "algolike-tried"))),
        _ => Choice::new(say!(scene, "algolike-unseen")),
    };
    let question = Question::new(say!(scene, "algolike-ask-number", letter = letter(target)), guesses.iter().map(note));
    let guess = guesses[dialog.ask(Question { compact: true, numbers: Some(guesses.clone()), ..question })?];
    Ok(AlgolikeAction { attacker, target, guess })
}
