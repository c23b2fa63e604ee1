//! Making a challenge: a new one, or a rematch.

use std::ops::RangeInclusive;

use prost::Message;

use super::{
    Challenges, LONGEST_LIFE,
    record::{Challenge, Party, Record, clock_of, guest_list},
};
use crate::{
    engine::Seed,
    hall::{
        Caller, GameId, ToTheEnd, bare_setup, digest, fingerprint, id_reused, millis, random_bytes, request_digest,
        seat_of_bot, seat_of_caller,
    },
    store::{Added, NewChallenge, unix_ms},
    wire::{
        Cause, Error, Kind, Reason, Result,
        pb::{self, ChallengeStatus},
    },
};

const USUAL_LIFE_MS: u64 = 2 * 60 * 1000;
const LIFE_MS: RangeInclusive<u64> = 1000..=LONGEST_LIFE.as_millis() as u64;
/// Stands for the address of guests who are exempt from limits, so that together they are one caller to a bot.
const LOCAL_GUESTS: &str = "@local";

/// A request, as its retry is known.
struct Asked {
    id: Option<Vec<u8>>,
    fingerprint: Vec<u8>,
}

impl Asked {
    fn new(asker: &str, request_id: &str, request: &impl Message) -> Result<Self> {
        Ok(Self { id: request_digest(asker, request_id)?, fingerprint: fingerprint(request) })
    }
}

impl Challenges {
    pub async fn create(
        &self,
        caller: &Caller,
        request: &pb::CreateChallengeRequest,
    ) -> Result<pb::CreateChallengeResponse> {
        let asked = Asked::new(caller.player_id(), &request.request_id, request)?;
        let token = match (&caller.player, &request.request_id[..]) {
            (Some(_), _) => String::new(),
            (None, "") => hex::encode(random_bytes(16)),
            (None, id) => hex::encode(&digest(format!("CreateChallenge\n{id}"))[..16]),
        };
        let list = if token.is_empty() { caller.player_id().to_owned() } else { guest_list(&token) };
        let life_ms = request.expire_after.map_or(Ok(USUAL_LIFE_MS), |life| millis("expire_after", Some(life)))?;
        if !LIFE_MS.contains(&life_ms) {
            return Err(Reason::BadRequest.because("expire_after must be from 1 second to 10 minutes"));
        }
        loop {
            let issued = async {
                let (record, decks) = self.draft(caller, &list, request).await?;
                self.issue(caller, record, &decks, life_ms, &asked).await
            };
            if let Some(challenge) = self.or_earlier_try(issued.await, &asked).await? {
                return Ok(pb::CreateChallengeResponse { challenge: Some(challenge.shown_to(&list)), token });
            }
        }
    }

    /// The challenge that a request asks for, and the deck that it names for each seat.
    async fn draft<'a>(
        &self,
        caller: &Caller,
        list: &str,
        request: &'a pb::CreateChallengeRequest,
    ) -> Result<(Record, Vec<Option<&'a pb::DeckChoice>>)> {
        let kind = self.hall.registry.kind(request.kind)?;
        if request.opponents.is_empty() {
            return Err(Reason::BadRequest.because("a challenge names an opponent for each other seat"));
        }
        let mut setup = bare_setup(kind, request.opponents.len() + 1, request.clock, &request.options)?;
        let own_seat = request.seat.unwrap_or(0) as usize;
        if own_seat >= setup.seats.len() {
            let last = setup.seats.len() - 1;
            return Err(Reason::BadRequest.because(format!("this game's seats are 0 to {last}, not {own_seat}")));
        }
        let (mut seats, mut parties, mut decks) = (Vec::new(), Vec::new(), Vec::new());
        for opponent in &request.opponents {
            let seat = self.seat_of(kind, caller, opponent).await?;
            parties.push(Party::new(&seat.player_id));
            seats.push(seat);
            decks.push(opponent.deck.as_ref());
        }
        seats.insert(own_seat, seat_of_caller(caller));
        parties.insert(own_seat, Party::new(list));
        decks.insert(own_seat, request.deck.as_ref());
        setup = pb::GameSetup {
            seed: request.seed.map_or_else(Seed::from_os, Seed::from_number).0.to_vec(),
            seeded: request.seed.is_some(),
            seats,
            spectators: request.spectators || request.rated,
            rated: request.rated,
            ..setup
        };
        if request.rated {
            caller.signed_in()?;
            check_fair(kind, &setup, request)?;
        }
        let seats_known = request.seat.is_some();
        Ok((Record { setup, parties, seats_known, challenger: list.to_owned(), ..Record::default() }, decks))
    }

    async fn seat_of(&self, kind: &Kind, caller: &Caller, opponent: &pb::Opponent) -> Result<pb::SeatSetup> {
        if !opponent.name.starts_with('@') {
            return self.hall.bots.find(kind, &opponent.name).map(|_| seat_of_bot(&opponent.name));
        }
        if opponent.deck.is_some() {
            return Err(Reason::BadRequest.because("a challenged player chooses their own deck; leave it out"));
        }
        let player = self.players.named(&opponent.name).await?;
        if player.id == caller.player_id() {
            let refusal = Reason::BadRequest.because("you cannot challenge yourself; play under another name");
            return Err(refusal.caused_by(Cause::Yourself, ""));
        }
        Ok(seat_of_caller(&Caller { player: Some(player), address: None }))
    }

    pub async fn rematch(&self, caller: &Caller, request: &pb::RematchRequest) -> Result<pb::Challenge> {
        let game = self.hall.game(&request.game_id).await?;
        let own_seat = game.seat(&request.token)?;
        let (last, tokens) = game.played_by()?;
        let party = |(seat, token): (&pb::SeatSetup, &String)| match seat.built_in || !seat.player_id.is_empty() {
            true => Party::new(&seat.player_id),
            false => Party::new(guest_list(token)),
        };
        let mut parties: Vec<_> = last.seats.iter().zip(&tokens).map(party).collect();
        let list = parties[own_seat].list.clone();
        // A token alone must not start games in a player's name for ever.
        if !last.seats[own_seat].player_id.is_empty() && caller.signed_in()?.id != list {
            return Err(Reason::WrongToken.because("that seat was another player's; only they can ask for a rematch"));
        }

        let kind = self.hall.registry.kind(last.kind)?;
        let bare = bare_setup(kind, last.seats.len(), clock_of(&last), &last.options)?;
        let mut setup = pb::GameSetup {
            seed: Seed::from_os().0.to_vec(),
            seats: last.seats,
            spectators: last.spectators,
            open_replay: last.open_replay,
            rated: last.rated,
            ..bare
        };
        self.hall.names.update_seats(&mut setup.seats);
        setup.seats.rotate_right(1);
        parties.rotate_right(1);
        let decks: Vec<_> = parties.iter().map(|party| request.deck.as_ref().filter(|_| party.list == list)).collect();
        let (challenger, rematch_of) = (list.clone(), Some(game.id.0));
        let record = Record { setup, parties, seats_known: true, challenger, rematch_of, ..Record::default() };

        let asked = Asked::new(&list, &request.request_id, request)?;
        loop {
            let first = self.rematch_of(game.id).await?;
            let issued = match first {
                Some(first) => return self.accept_as(caller, first, &list, request.deck.as_ref()).await,
                None => self.issue(caller, record.clone(), &decks, USUAL_LIFE_MS, &asked).await,
            };
            // Another seat's request, made at the same moment, may be what was in the way.
            if issued.is_err() && self.rematch_of(game.id).await?.is_some() {
                continue;
            }
            if let Some(challenge) = self.or_earlier_try(issued, &asked).await? {
                return Ok(challenge.shown_to(&list));
            }
        }
    }

    /// The one that is open or has started.
    async fn rematch_of(&self, game: GameId) -> Result<Option<Challenge>> {
        let Some(id) = self.hall.store.rematch_of(game.0).await? else { return Ok(None) };
        let challenge = self.current(GameId(id)).await?;
        Ok((challenge.record.is_open() || challenge.game.is_some()).then_some(challenge))
    }

    /// `None` if another with its id, its request or its game is there already.
    async fn issue(
        &self,
        caller: &Caller,
        mut record: Record,
        decks: &[Option<&pb::DeckChoice>],
        life_ms: u64,
        asked: &Asked,
    ) -> Result<Option<GameId>> {
        self.hall.check_open()?;
        self.hall.quota.check_room(caller, None).await?;
        let player_id = record.seat_of(&record.challenger).map(|seat| seat.player_id.clone()).unwrap_or_default();
        record.address = match caller.address {
            None if player_id.is_empty() => LOCAL_GUESTS.to_owned(),
            _ => caller.address_list(),
        };
        let senders: Vec<_> = [player_id, record.address.clone()].into_iter().filter(|list| !list.is_empty()).collect();
        let players: Vec<_> = record.setup.seats.iter().map(|seat| &*seat.player_id).collect();
        let models = self.hall.models_of(&players, record.setup.kind).await?;
        let model_of = |seat: &pb::SeatSetup| models.iter().find(|model| model.player_id == seat.player_id);
        record.setup.seats.iter_mut().for_each(|seat| seat.model = model_of(seat).map(|model| model.id));
        let admission = self.admit(caller, &record, &senders).await?;
        for (seat, choice) in decks.iter().enumerate() {
            let occupant = &record.setup.seats[seat];
            let deck = match model_of(occupant) {
                Some(model) if !model.deck.is_empty() && choice.is_none() => {
                    Some(self.hall.decks.bring_models(self.hall.registry.of_setup(&record.setup)?, model)?)
                }
                None if !occupant.built_in && record.parties[seat].list != record.challenger => continue,
                _ => self.bring(caller, &record, seat, *choice).await?,
            };
            record.take_seat(seat, deck.as_ref());
        }
        // A game that never ended would keep a model that has been replaced. Loopback is exempt, as from other limits.
        record.setup.takes_place = admission.takes_place || (!models.is_empty() && caller.address.is_some());
        record.fingerprint = asked.fingerprint.clone();
        record.set_status(ChallengeStatus::Open);

        let (id, store) = (GameId::next(), self.hall.store.clone());
        let (bounds, mut refusals): (_, Vec<Error>) = admission.bounds.into_iter().unzip();
        let new = NewChallenge {
            id: id.0,
            request: asked.id.clone(),
            rematch_of: record.rematch_of,
            body: record.encode_to_vec(),
            ends: unix_ms() + life_ms as i64,
            lists: record.lists(),
            senders,
            bounds,
        };
        match ToTheEnd(Some(Box::pin(async move { store.add_challenge(&new).await }))).await? {
            Added::Yes => Ok(Some(id)),
            Added::Duplicate => Ok(None),
            Added::Over(bound) => Err(refusals.swap_remove(bound)),
        }
    }

    /// A retry succeeds even where a first try no longer would, as when the opponent has gone since.
    async fn or_earlier_try(&self, issued: Result<Option<GameId>>, asked: &Asked) -> Result<Option<Challenge>> {
        if let Ok(Some(id)) = issued {
            return self.current(id).await.map(Some);
        }
        if let Some(request) = &asked.id
            && let Some(id) = self.hall.store.challenge_of_request(request).await?
        {
            let earlier = self.current(GameId(id)).await?;
            return if earlier.record.fingerprint == asked.fingerprint { Ok(Some(earlier)) } else { Err(id_reused()) };
        }
        issued.map(|_| None)
    }
}

/// A rated game gives the challenger no choice that the lobby would not.
fn check_fair(kind: &Kind, setup: &pb::GameSetup, request: &pb::CreateChallengeRequest) -> Result<()> {
    let seats = &setup.seats;
    let sits_twice = |seat: &pb::SeatSetup| seats.iter().filter(|other| other.player_id == seat.player_id).count() > 1;
    let is_on_ladder = |name: &str| kind.bots.iter().any(|bot| bot.name == name && bot.rating.is_some());
    let refusal = |rule| Reason::BadRequest.because(format!("a rated game {rule}; change that, or play unrated"));
    let rule = if request.seat.is_some() {
        "draws its seats at random"
    } else if request.seed.is_some() {
        "takes no seed"
    } else if setup.options != kind.fill_options(seats.len(), &Default::default())? {
        "has the default options"
    } else if let Some(seat) = seats.iter().find(|seat| !seat.built_in && sits_twice(seat)) {
        return Err(refusal("gives a player one seat at most").caused_by(Cause::NamedTwice, &seat.name));
    } else if seats.iter().any(|seat| seat.built_in && !is_on_ladder(&seat.name)) {
        "takes only the built-in bots that are on the ladder, without options"
    } else if request.opponents.iter().any(|opponent| opponent.deck.is_some()) {
        "draws a built-in bot's deck at random"
    } else {
        return Ok(());
    };
    Err(refusal(rule))
}
