//! Finished games, step by step.

use std::sync::Arc;

use prost::Message;

use super::{
    GameId, Hall, LegalActions, Live, Page,
    decks::read_deck,
    history::{GameDecks, History},
    referee::Referee,
};
use crate::{
    engine::{Seat, Viewer},
    wire::{Log, Reason, Registry, Result, contain, pb},
};

impl Live {
    /// A finished game's history and last version, with the side that this caller asks for and may see.
    pub(super) fn side_to_replay(&self, token: &str, seat: Option<u32>) -> Result<(History, u32, Viewer)> {
        let asker = self.viewer(token)?;
        let state = self.state.lock();
        if !state.referee.is_finished() {
            return Err(Reason::NotFinished.because("a replay is of a finished game; watch this one until it ends"));
        }
        let (setup, side) = (&state.history.setup, seat.map_or(asker, |seat| Viewer::Seat(seat as Seat)));
        if side.seat().is_some_and(|seat| seat >= setup.seats.len()) {
            return Err(Reason::BadRequest.because(format!("this game's seats are 0 to {}", setup.seats.len() - 1)));
        }
        if side != asker && !setup.open_replay {
            return Err(Reason::ReplayNotOpen
                .because("this game was created without `open_replay`, so only a seat's own token shows its side"));
        }
        Ok((state.history.clone(), state.referee.version, side))
    }
}

impl Hall {
    pub async fn replay(&self, game: &Live, request: &pb::GetReplayRequest) -> Result<pb::GetReplayResponse> {
        let (history, last, side) = game.side_to_replay(&request.token, request.seat)?;
        let (page, setup) = (Page::new(request.page_size, Page::LARGEST, &request.page_token), &history.setup);
        let first: u32 = page.start()?.unwrap_or(0);
        if first > last {
            return Err(Page::bad_token());
        }
        let end = (last + 1).min(first + page.size as u32);
        let mut replay = Replay::new(game.id, &history, side)?;
        let (mut later, mut steps, mut bytes) = (history.steps_after(0), Vec::new(), 0);
        later.by_ref().take(first as usize).try_for_each(|step| replay.apply(step))?;
        for version in first..end {
            let mut seen = replay.seen()?;
            seen.view.iter_mut().for_each(|view| self.names.update_shown(&mut view.seats));
            bytes += seen.encoded_len();
            if page.is_overfull(steps.len() + 1, bytes) {
                break;
            }
            steps.push(seen);
            later.next().filter(|_| version + 1 < end).map_or(Ok(()), |step| replay.apply(step))?;
        }
        let end = first + steps.len() as u32;
        let record = if setup.open_replay && first == 0 { Some(self.record(&history).await?) } else { None };
        let next_page_token = if end <= last { end.to_string() } else { String::new() };
        Ok(pb::GetReplayResponse { steps, next_page_token, record })
    }

    async fn record(&self, history: &History) -> Result<pb::GameRecord> {
        // A request's digest would let others guess at the id that gets its seat's token.
        let mut steps: Vec<_> = history.steps_after(0).map(|step| pb::Step { request: Vec::new(), ..step }).collect();
        let seats = || history.setup.seats.iter().chain(steps.iter().filter_map(|step| step.joiner.as_ref()));
        let mut decks = Vec::new();
        for digest in history.decks.digests().filter(|digest| seats().any(|seat| seat.deck == *digest)) {
            let json = self.store.recorded_deck(digest).await?.unwrap_or_default();
            decks.push(pb::RecordedDeck { digest: digest.to_vec(), json });
        }
        let mut setup = (*history.setup).clone();
        let joiners = steps.iter_mut().flat_map(|step| &mut step.joiner);
        let mut seats: Vec<_> = setup.seats.iter_mut().chain(joiners).collect();
        seats.iter_mut().for_each(|seat| seat.stored_deck.clear());
        self.names.update_seats(seats);
        Ok(pb::GameRecord { setup: Some(setup), steps, decks })
    }
}

/// Plays a game through the rules again, a step at a time, and tells what one side saw.
pub struct Replay {
    id: GameId,
    decks: GameDecks,
    referee: Referee,
    /// The side, and the events of the last step.
    log: Log,
    /// The last step's, if this side took it.
    action: Option<pb::Action>,
}

impl Replay {
    /// At version 0, with no server.
    pub fn of_record(
        registry: &'static Registry,
        id: GameId,
        setup: pb::GameSetup,
        recorded: Vec<pb::RecordedDeck>,
        side: Viewer,
    ) -> Result<Self> {
        if let Some(seat) = side.seat().filter(|&seat| seat >= setup.seats.len()) {
            return Err(Reason::DamagedData.because(format!("the game has no seat {seat}; seats count from 0")));
        }
        let (kind, mut decks) = (registry.of_setup(&setup)?, GameDecks::default());
        for deck in recorded {
            decks.add(&deck.digest, read_deck(kind, &deck.digest, &deck.json)?);
        }
        Self::new(id, &History::new(kind, Arc::new(setup), decks), side)
    }

    pub(super) fn new(id: GameId, history: &History, side: Viewer) -> Result<Self> {
        let mut log = Log::new(side);
        let referee = history.start(Some(&mut log))?;
        Ok(Self { id, decks: history.decks.clone(), referee, log, action: None })
    }

    pub fn apply(&mut self, step: pb::Step) -> Result<()> {
        let version = self.referee.version + 1;
        self.log.events.clear();
        contain(|| self.referee.apply(&step, &self.decks, Some(&mut self.log)))
            .map_err(|error| Reason::DamagedData.because(format!("step {version} is not allowed: {error}")))?;
        self.action = step.action.filter(|_| self.log.viewer.is(step.seat as Seat));
        Ok(())
    }

    /// What the side saw at this version. Ask once for each.
    pub fn seen(&mut self) -> Result<pb::ReplayStep> {
        contain(|| {
            let mut view = self.referee.view(self.id, self.log.viewer, LegalActions::Listed, None);
            view.decision = view.decision.or_else(|| self.bots_decision());
            Ok(pb::ReplayStep {
                events: std::mem::take(&mut self.log.events),
                view: Some(view),
                action: self.action.take(),
            })
        })
    }

    /// No caller sits at the seat of a built-in bot or a model, so the referee's view of it asks for no decision.
    fn bots_decision(&self) -> Option<pb::Decision> {
        let seat = self.log.viewer.seat().filter(|&seat| self.referee.is_played_here(seat))?;
        let legal_actions = self.referee.turn_of(seat).ok()?.legal_actions(seat);
        Some(pb::Decision { id: self.referee.seats[seat].decided + 1, legal_actions, ..Default::default() })
    }
}
