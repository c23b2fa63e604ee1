//! The work that an inbox has asked for: a task for each challenge to answer, and for each seat to play.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use tokio::task::{AbortHandle, JoinSet};

use super::{
    seats::{PlaySeat, see_through},
    terms::Terms,
};
use crate::wire::pb;

/// A game's id, and a seat in it.
type SeatId = (String, u32);

/// They all stop when this is dropped.
pub struct Tasks {
    terms: Arc<Terms>,
    play: PlaySeat,
    answers: JoinSet<()>,
    games: JoinSet<()>,
    /// The open challenges that have been judged. An inbox may send one again before it knows of the answer.
    judged: HashSet<String>,
    playing: HashMap<SeatId, AbortHandle>,
    /// The seats that the inbox has sent since it was last opened, until it is ready.
    confirmed: Option<HashSet<SeatId>>,
}

/// Which kind of task has ended.
#[derive(PartialEq)]
pub enum Done {
    Answer,
    Game,
}

impl Tasks {
    pub fn new(terms: Arc<Terms>, play: PlaySeat) -> Self {
        let (answers, games) = (JoinSet::new(), JoinSet::new());
        Self { terms, play, answers, games, judged: HashSet::new(), playing: HashMap::new(), confirmed: None }
    }

    pub fn seats_in_play(&self) -> usize {
        self.playing.len()
    }

    pub fn is_idle(&self) -> bool {
        self.answers.is_empty() && self.games.is_empty()
    }

    /// A wait that is cancelled loses nothing.
    pub async fn next_done(&mut self) -> Option<Done> {
        tokio::select! {
            Some(_) = self.answers.join_next() => Some(Done::Answer),
            Some(_) = self.games.join_next() => {
                self.playing.retain(|_, task| !task.is_finished());
                Some(Done::Game)
            }
            else => None,
        }
    }

    pub fn take_challenge(&mut self, challenge: pb::Challenge) {
        if !challenge.to_answer {
            self.judged.remove(&challenge.id);
        } else if self.judged.insert(challenge.id.clone()) {
            let terms = self.terms.clone();
            self.answers.spawn(async move { terms.answer(challenge).await });
        }
    }

    pub fn take_game(&mut self, game: &pb::GameSummary) {
        let Some(info) = self.terms.kind(game.kind) else { return };
        for (number, token) in game.access.iter().filter_map(|access| Some((access.seat, access.token()?))) {
            let id = (game.game_id.clone(), number);
            if let Some(confirmed) = &mut self.confirmed {
                confirmed.insert(id.clone());
            }
            let has_left = game.seats.get(number as usize).is_some_and(|own| own.left() != pb::EndReason::Unspecified);
            if has_left || self.playing.contains_key(&id) {
                continue;
            }
            let others = (0..).zip(&game.seats).filter(|&(other, _)| other != number);
            let others: Vec<_> =
                others.map(|(_, seat)| if seat.name.is_empty() { "a guest" } else { &seat.name }).collect();
            let (name, others) = (&info.name, others.join(", "));
            self.terms.log.write(&format!("game {}: playing {name} in seat {number} against {others}", id.0));
            let seat = self.terms.client.seat(&game.game_id, token);
            self.playing.insert(id, self.games.spawn(see_through(seat, self.play.clone(), self.terms.log.clone())));
        }
    }

    /// The inbox is about to send all that is open.
    pub fn begin_opening(&mut self) {
        self.confirmed = Some(HashSet::new());
        // An answer may have been lost with the database's latest steps.
        if self.answers.is_empty() {
            self.judged.clear();
        }
    }

    /// Gives up the seats that the inbox has not sent again.
    pub fn end_opening(&mut self) {
        let Some(confirmed) = self.confirmed.take() else { return };
        for ((game_id, _), task) in self.playing.extract_if(|id, task| !confirmed.contains(id) && !task.is_finished()) {
            task.abort();
            self.terms.log.write(&format!("game {game_id}: it is over, or another copy of the bot has it"));
        }
    }
}
