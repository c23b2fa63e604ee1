//! Finished games, step by step.

use std::{ops::Range, sync::Arc};

use super::{
    GameId, Hall, Live, Page, Reason, Result,
    error::contain,
    history::{Decks, History},
    referee::Referee,
    shelf::read_deck,
};
use crate::{
    engine::{Seat, Viewer},
    wire::{pb, table::Log},
};

impl Hall {
    pub async fn replay(&self, game: &Live, request: &pb::GetReplayRequest) -> Result<pb::GetReplayResponse> {
        let asker = game.viewer(&request.token)?;
        let page = Page::new(request.page_size, Page::LARGEST, &request.page_token);
        let first: u32 = page.start()?.unwrap_or(0);
        let (history, last) = {
            let state = game.state.lock();
            if !state.referee.is_finished() {
                return Err(Reason::NotFinished.because("a replay is of a finished game; watch this one until it ends"));
            }
            (state.history.clone(), state.referee.version)
        };
        let setup = &history.setup;
        let side = request.seat.map_or(asker, |seat| Viewer::Seat(seat as Seat));
        if side.seat().is_some_and(|seat| seat >= setup.seats.len()) {
            return Err(Reason::BadRequest.because(format!("this game's seats are 0 to {}", setup.seats.len() - 1)));
        }
        if side != asker && !setup.open_replay {
            return Err(Reason::ReplayNotOpen
                .because("this game was created without `open_replay`, so only a seat's own token shows its side"));
        }
        if first > last {
            return Err(Page::bad_token());
        }
        let end = (last + 1).min(first + page.size as u32);
        let (steps, _) = walk(game.id, &history.setup, &history.decks, history.steps_after(0), side, first..end)?;
        let (steps, _) = page.fill(steps.into_iter().map(|step| ((), step)), |()| String::new());
        let end = first + steps.len() as u32;
        let record = if setup.open_replay && first == 0 { Some(self.record(&history).await?) } else { None };
        let next_page_token = if end <= last { end.to_string() } else { String::new() };
        Ok(pb::GetReplayResponse { steps, next_page_token, record })
    }

    async fn record(&self, history: &History) -> Result<pb::GameRecord> {
        // A request's digest would let others guess at the id that gets its seat's token.
        let steps: Vec<_> = history.steps_after(0).map(|step| pb::Step { request: Vec::new(), ..step }).collect();
        let seats = || history.setup.seats.iter().chain(steps.iter().filter_map(|step| step.joiner.as_ref()));
        let mut decks = Vec::new();
        for digest in history.decks.digests().filter(|digest| seats().any(|seat| seat.deck == *digest)) {
            let json = self.store.recorded_deck(digest).await?.unwrap_or_default();
            decks.push(pb::RecordedDeck { digest: digest.to_vec(), json });
        }
        Ok(pb::GameRecord { setup: Some((*history.setup).clone()), steps, decks })
    }
}

/// Plays a record through the rules, with no server, and gives what that side saw at each version.
pub fn referee_again(id: GameId, record: pb::GameRecord, side: Viewer) -> Result<Vec<pb::ReplayStep>> {
    let setup = Arc::new(record.setup.ok_or_else(|| Reason::DamagedData.because("the record has no set-up"))?);
    if side.seat().is_some_and(|seat| seat >= setup.seats.len()) {
        return Err(Reason::DamagedData.because("it shows a seat that the game does not have"));
    }
    let mut decks = Decks::default();
    for deck in &record.decks {
        decks.add(&deck.digest, read_deck(&deck.digest, &deck.json)?);
    }
    let (steps, referee) = walk(id, &setup, &decks, record.steps.into_iter(), side, 0..u32::MAX)?;
    if referee.is_finished() {
        Ok(steps)
    } else {
        Err(Reason::DamagedData.because("its steps stop before the game's end"))
    }
}

/// What `side` saw at these versions, and the game at the last of them.
fn walk(
    id: GameId,
    setup: &Arc<pb::GameSetup>,
    decks: &Decks,
    mut steps: impl Iterator<Item = pb::Step>,
    side: Viewer,
    versions: Range<u32>,
) -> Result<(Vec<pb::ReplayStep>, Referee)> {
    contain(|| {
        let mut log = Log::new(side);
        let mut referee = Referee::start(setup.clone(), decks, Some(&mut log))?;
        let (mut seen, mut action) = (Vec::new(), None);
        loop {
            let events = std::mem::take(&mut log.events);
            if versions.contains(&referee.version) {
                seen.push(pb::ReplayStep { events, view: Some(referee.view(id, side, None)), action });
            }
            let version = referee.version + 1;
            let Some(step) = steps.next().filter(|_| version < versions.end) else { return Ok((seen, referee)) };
            referee
                .apply(&step, decks, Some(&mut log))
                .map_err(|error| Reason::DamagedData.because(format!("step {version} is not allowed: {error}")))?;
            action = step.action.filter(|_| side.is(step.seat as Seat));
        }
    })
}
