//! Creating games.

use std::{sync::Arc, time::Instant};

use prost::Message;
use rand::RngExt;

use super::{
    Caller, GameId, Hall, Live,
    advance::ToTheEnd,
    decks::Brought,
    history::{GameDecks, History},
    referee::is_timed,
    secrets::{Secrets, fingerprint, id_reused, request_digest},
};
use crate::{
    engine::{Seat, Seed},
    store::{ChallengeChange, NewGame, Write},
    wire::{
        Kind, Options, Reason, Result,
        pb::{self, seat_access::Access, seat_spec::Occupant},
    },
};

const LONGEST_CLOCK_DAYS: u64 = 365;

/// A game that is about to be stored.
#[derive(Default)]
pub struct Plan {
    /// `None` is a new one.
    pub id: Option<GameId>,
    pub setup: pb::GameSetup,
    pub decks: Vec<Brought>,
    /// The creator's player id, and their address as a list's name.
    pub owner: String,
    pub address: String,
    /// The digests of the request's id and of the whole request, if it has an id.
    pub request: Option<(Vec<u8>, Vec<u8>)>,
    pub seeks: Vec<i64>,
    pub challenge: Option<ChallengeChange>,
}

/// A set-up with empty seats and no seed. No seats means the usual number.
pub fn bare_setup(kind: &Kind, seats: usize, clock: Option<pb::Clock>, options: &Options) -> Result<pb::GameSetup> {
    let seats = kind.seat_count(seats)?;
    let per_decision_ms = millis("per_decision", clock.and_then(|clock| clock.per_decision))?;
    let reserve_ms = millis("reserve", clock.and_then(|clock| clock.reserve))?;
    if clock.is_some() && per_decision_ms + reserve_ms == 0 {
        return Err(Reason::BadRequest.because("this clock gives no time at all; give it some, or leave it out"));
    }
    Ok(pb::GameSetup {
        kind: kind.id,
        kind_name: pb::GameKind::try_from(kind.id).is_err().then(|| kind.name.to_owned()),
        options: kind.fill_options(seats, options)?,
        rules_version: kind.rules_version,
        seats: vec![pb::SeatSetup::default(); seats],
        per_decision_ms,
        reserve_ms,
        ..Default::default()
    })
}

pub fn millis(field: &str, duration: Option<prost_types::Duration>) -> Result<u64> {
    let prost_types::Duration { seconds, nanos } = duration.unwrap_or_default();
    let (Ok(seconds), Ok(nanos @ ..1_000_000_000)) = (u64::try_from(seconds), u64::try_from(nanos)) else {
        return Err(Reason::BadRequest.because(format!("{field} must be a duration of 0 or more")));
    };
    if seconds > LONGEST_CLOCK_DAYS * 24 * 60 * 60 {
        return Err(Reason::TooLarge.because(format!("{field} may be {LONGEST_CLOCK_DAYS} days at most")));
    }
    Ok(seconds * 1000 + nanos.div_ceil(1_000_000))
}

pub fn seat_of_caller(caller: &Caller) -> pb::SeatSetup {
    let Some(player) = caller.player.clone() else { return pb::SeatSetup::default() };
    pb::SeatSetup { name: player.name, bot: player.bot, player_id: player.id, ..Default::default() }
}

pub fn seat_of_bot(spec: &str) -> pb::SeatSetup {
    pb::SeatSetup { name: spec.to_owned(), bot: true, built_in: true, ..Default::default() }
}

/// Picks the starter deck of a seat that names none. Decisions count from 1, so this draw is no bot's.
pub fn starter_draw(seed: &Seed, seat: Seat) -> usize {
    seed.bot_rng(seat as u32, 0).random::<u32>() as usize
}

impl Hall {
    pub async fn create(
        self: &Arc<Self>,
        caller: Caller,
        request: pb::CreateGameRequest,
    ) -> Result<pb::CreateGameResponse> {
        let retry_key = request_digest(caller.player_id(), &request.request_id)?;
        let fingerprint = retry_key.as_ref().map(|_| fingerprint(&request)).unwrap_or_default();
        let _turn = self.quota.turn(&caller).await;
        loop {
            let created = async {
                let plan = self.plan(&caller, &request).await?;
                self.store_game(Plan { request: retry_key.clone().map(|key| (key, fingerprint.clone())), ..plan }).await
            };
            let refusal = match created.await {
                Ok(Some(game)) => return Ok(access_to(&game)),
                Ok(None) => None,
                Err(error) => Some(error),
            };
            // A retry succeeds even where a first try no longer would, as when its deck has been deleted since.
            if let Some(key) = &retry_key
                && let Some(id) = self.store.game_of_request(key).await?
            {
                let game = self.cached(GameId(id)).await?;
                if game.secrets.request != fingerprint {
                    return Err(id_reused());
                }
                return Ok(access_to(&game));
            }
            // Without a refusal, another server took the same id.
            refusal.map_or(Ok(()), Err)?;
        }
    }

    async fn plan(&self, caller: &Caller, request: &pb::CreateGameRequest) -> Result<Plan> {
        let kind = self.registry.kind(request.kind)?;
        let mut setup = bare_setup(kind, request.seats.len(), request.clock, &request.options)?;
        self.quota.check_room(caller, None).await?;
        let seed = request.seed.map_or_else(Seed::from_os, Seed::from_number);
        let mut decks = Vec::new();
        let own_seat = pb::SeatSpec::default();
        for (seat, occupant) in setup.seats.iter_mut().enumerate() {
            let spec = request.seats.get(seat).unwrap_or(&own_seat);
            let taken = match &spec.occupant {
                Some(Occupant::Invite(true)) if spec.deck.is_some() => {
                    return Err(
                        Reason::BadRequest.because("an invited player chooses their deck on joining; leave it out")
                    );
                }
                Some(Occupant::Invite(true)) => {
                    occupant.invited = true;
                    continue;
                }
                Some(Occupant::Bot(spec)) => self.bots.find(kind, spec).map(|_| seat_of_bot(spec))?,
                Some(Occupant::Invite(false)) | None => seat_of_caller(caller),
            };
            let deck = self.decks.bring(kind, caller, spec.deck.as_ref(), || starter_draw(&seed, seat)).await?;
            *occupant = Brought::seat(deck.as_ref(), taken);
            decks.extend(deck);
        }
        let setup = pb::GameSetup {
            seed: seed.0.to_vec(),
            seeded: request.seed.is_some(),
            spectators: request.spectators,
            open_replay: request.open_replay,
            ..setup
        };
        Ok(Plan {
            setup,
            decks,
            owner: caller.player_id().to_owned(),
            address: caller.address_list(),
            ..Plan::default()
        })
    }

    /// `None` if the write lost a race for its id, its request, its seeks or its challenge.
    pub async fn store_game(self: &Arc<Self>, plan: Plan) -> Result<Option<Arc<Live>>> {
        let Plan { id, mut setup, decks: brought, owner, address, request, seeks, challenge } = plan;
        self.names.update_seats(&mut setup.seats);
        let (request, fingerprint) = request.unzip();
        let mut secrets = Secrets::new(setup.seats.len(), setup.seats.iter().any(|seat| seat.invited));
        (secrets.address, secrets.request) = (address, fingerprint.unwrap_or_default());
        let mut decks = GameDecks::default();
        brought.iter().for_each(|brought| decks.add(&brought.recorded.digest, brought.deck.clone()));
        if is_timed(&setup) {
            setup.start_ms = Box::pin(self.clock.now(None)).await?;
        }
        let setup = Arc::new(setup);
        let history = History::new(self.registry.of_setup(&setup)?, setup.clone(), decks);
        let kind = history.kind.name;
        let game = Live::new(id.unwrap_or_else(GameId::next), secrets, owner.clone(), history.start(None)?, history);
        let summary = game.summary(&game.state.lock().referee);
        game.state.lock().touched = Some(Instant::now());
        let new = NewGame {
            setup: setup.encode_to_vec(),
            secrets: game.secrets.encode_to_vec(),
            owner,
            request,
            summary,
            seeks,
            challenge,
            decks: brought.into_iter().map(|brought| brought.recorded).collect(),
        };
        let hall = self.clone();
        ToTheEnd(Some(Box::pin(async move {
            if !hall.writer.write(game.id.0, Write::Game(Box::new(new))).await? {
                return Ok(None);
            }
            game_log!(INFO, game.id, kind, "game created");
            let game = hall.cache.insert(game);
            hall.schedule(&game, &mut game.state.lock(), true);
            Ok(Some(game))
        })))
        .await
    }
}

/// What the creator was given. It follows from the first set-up, so a retry gets the same whoever has joined since.
fn access_to(game: &Live) -> pb::CreateGameResponse {
    let setup = game.state.lock().history.setup.clone();
    let is_among_bots = game.state.lock().referee.is_among_bots();
    let access = |(seat, occupant): (Seat, &pb::SeatSetup)| pb::SeatAccess {
        seat: seat as u32,
        access: match occupant {
            pb::SeatSetup { built_in: true, .. } => None,
            pb::SeatSetup { invited: true, .. } => Some(Access::Invite(game.secrets.invite(game.id, seat))),
            _ => Some(Access::Token(game.secrets.token(seat))),
        },
    };
    pb::CreateGameResponse {
        game_id: game.id.to_string(),
        seats: setup.seats.iter().enumerate().map(access).collect(),
        cancel_token: if is_among_bots { game.secrets.cancel_token() } else { String::new() },
    }
}
