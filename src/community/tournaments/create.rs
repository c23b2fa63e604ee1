//! Creating a tournament.

use std::sync::Arc;

use prost::Message;
use rand::seq::IndexedRandom;

use super::{
    Tournaments,
    record::{Entrant, Record, Tournament},
};
use crate::{
    community::checked_name,
    engine::Seed,
    hall::{Caller, GameId, ToTheEnd, bare_setup, duration, fingerprint, id_reused, millis, request_digest},
    store::{EntrantRow, NewTournament},
    text::quoted,
    wire::{
        Cause, Kind, Reason, Result,
        pb::{self, EntrantStatus, TournamentFormat, TournamentStatus},
    },
};

const LONGEST_TITLE: usize = 100;
const MOST_ROUNDS: u32 = 50;
const USUAL_WAIT_MS: u64 = 30_000;
const LONGEST_WAIT_MS: u64 = 60 * 60 * 1000;
/// No two of these are easily taken for each other.
const CODE_LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 10;

/// A code as it is stored, however it was typed.
pub fn as_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}

fn new_code() -> String {
    (0..CODE_LENGTH).filter_map(|_| CODE_LETTERS.choose(&mut rand::rng())).map(|&letter| char::from(letter)).collect()
}

fn is_by_code(request: &pb::CreateTournamentRequest) -> bool {
    request.by_code || request.players.is_empty()
}

/// With no entrants yet.
fn record_of(kind: &Kind, request: &pb::CreateTournamentRequest) -> Result<Record> {
    let terms = request.terms.clone().unwrap_or_default();
    let refusal = |why: &str| Err(Reason::BadRequest.because(why));
    if terms.clock.is_none() {
        return refusal("a tournament needs a clock, so that it always ends");
    }
    let format = match (TournamentFormat::try_from(terms.format), terms.rounds) {
        (Ok(TournamentFormat::Swiss), 1..=MOST_ROUNDS) => TournamentFormat::Swiss,
        (Ok(TournamentFormat::Swiss), _) => {
            let refusal = Reason::BadRequest.because(format!("a Swiss needs from 1 to {MOST_ROUNDS} rounds"));
            return Err(refusal.caused_by(Cause::Rounds, MOST_ROUNDS));
        }
        (Ok(_), 0) => TournamentFormat::RoundRobin,
        (Ok(_), _) => return refusal("only a Swiss has a number of rounds"),
        (Err(_), _) => return refusal("the format must be a round robin or a Swiss"),
    };
    let wait_ms = terms.wait.map_or(Ok(USUAL_WAIT_MS), |wait| millis("wait", Some(wait)))?;
    if wait_ms > LONGEST_WAIT_MS {
        return Err(Reason::TooLarge.because("the wait may be an hour at most"));
    }
    let seats = match terms.seats {
        0 if !is_by_code(request) => request.players.len().clamp(*kind.seats.start(), kind.usual_seats),
        seats => seats as usize,
    };
    let setup =
        pb::GameSetup { seed: Seed::from_os().0.to_vec(), ..bare_setup(kind, seats, terms.clock, &terms.options)? };
    let seats = setup.seats.len() as u32;
    let terms = pb::TournamentTerms {
        title: if terms.title.trim().is_empty() {
            String::new()
        } else {
            checked_name("tournament", &terms.title, LONGEST_TITLE)?
        },
        format: format.into(),
        seats,
        options: setup.options.clone(),
        games: if terms.games == 0 { seats } else { terms.games },
        wait: Some(duration(wait_ms)),
        ..terms
    };
    let status = TournamentStatus::Waiting.into();
    let record = Record { terms, setup, status, fingerprint: fingerprint(request), ..Record::default() };
    record.check_size(request.players.len().max(record.seats()))?;
    if !is_by_code(request) {
        record.check_enough(request.players.len())?;
    }
    Ok(record)
}

impl Tournaments {
    pub async fn create(
        self: &Arc<Self>,
        caller: &Caller,
        request: &pb::CreateTournamentRequest,
    ) -> Result<pb::Tournament> {
        let retry_key = request_digest(&caller.signed_in()?.id, &request.request_id)?;
        let added = self.add(caller, request, retry_key.clone()).await;
        let earlier = match (&added, &retry_key) {
            (Err(_), Some(key)) => self.hall.store.tournament_of_request(key).await?,
            _ => None,
        };
        let tournament = self.read(earlier.map_or(added, |id| Ok(GameId(id)))?).await?;
        if tournament.record.fingerprint != fingerprint(request) {
            return Err(id_reused());
        }
        self.shown(caller, &tournament).await
    }

    async fn add(
        self: &Arc<Self>,
        caller: &Caller,
        request: &pb::CreateTournamentRequest,
        retry_key: Option<Vec<u8>>,
    ) -> Result<GameId> {
        self.hall.check_open()?;
        let kind = self.hall.registry.kind(request.terms.as_ref().map_or(0, |terms| terms.kind))?;
        let mut record = record_of(kind, request)?;
        let mut entrants = Vec::new();
        for name in &request.players {
            entrants.push(self.name_entrant(caller, kind, &mut record, name).await?);
        }
        let organiser = caller.player_id().to_owned();
        let mut tournament = Tournament {
            id: GameId::next(),
            revision: 0,
            code: if is_by_code(request) { new_code() } else { String::new() },
            address: if caller.address.is_some() { caller.address_list() } else { format!("@{organiser}") },
            organiser,
            keeper: None,
            record,
        };
        tournament.start_if_answered();
        let Tournament { id, code, organiser, address, record, .. } = tournament;
        let most = if caller.address.is_some() { self.per_caller.into() } else { i64::MAX };
        let (kind, body, request) = (kind.id.into(), record.encode_to_vec(), retry_key);
        let new = NewTournament { id: id.0, request, code, organiser, address, kind, body, entrants, most };
        let tournaments = self.clone();
        let add = async move {
            let added = tournaments.hall.store.add_tournament(&new).await;
            tournaments.added.notify_one();
            added
        };
        match ToTheEnd(Some(Box::pin(add))).await? {
            true => Ok(id),
            false => Err(Reason::TooMany
                .because(format!(
                    "a player, or an address, may have {} unfinished tournaments; cancel some",
                    self.per_caller
                ))
                .caused_by(Cause::Tournaments, self.per_caller)),
        }
    }

    /// Adds a built-in bot, or invites a player. An uploaded model accepts at once.
    async fn name_entrant(
        &self,
        organiser: &Caller,
        kind: &Kind,
        record: &mut Record,
        name: &str,
    ) -> Result<EntrantRow> {
        let mut entrant = Entrant { slot: record.entrants.len() as u32, ..Entrant::default() };
        let deck;
        if name.starts_with('@') {
            let player = self.players.named(name).await?;
            if record.entrant(&player.id).is_some() {
                let refusal = Reason::BadRequest.because(format!("{} is named twice", quoted(&player.name)));
                return Err(refusal.caused_by(Cause::NamedTwice, player.name));
            }
            let model = self.hall.models_of(&[&player.id], kind.id).await?.pop();
            let accepts = model.is_some() && !self.hall.store.has_blocked(&player.id, organiser.player_id()).await?;
            let with_deck = model.filter(|model| accepts && !model.deck.is_empty());
            deck = with_deck.map(|model| self.hall.decks.bring_models(kind, &model)).transpose()?;
            (entrant.player_id, entrant.was_invited) = (player.id, true);
            entrant.set_status(if accepts { EntrantStatus::Entered } else { EntrantStatus::Invited });
        } else {
            self.hall.bots.find(kind, name)?;
            deck = self.deck_of(kind, &Caller::default(), None).await?;
            entrant.built_in = name.to_owned();
            entrant.set_status(EntrantStatus::Entered);
        }
        let row = entrant.row_with(deck.as_ref());
        record.entrants.push(entrant);
        Ok(row)
    }
}
