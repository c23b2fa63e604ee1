//! From a fixture to the game that is played for it.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use super::{
    record::{Entrant, Tournament},
    schedule::Schedule,
};
use crate::{
    hall::{Brought, Caller, GameId, Hall, Plan, digest, seat_of_bot, seat_of_caller},
    wire::{Kind, Result, pb},
};

pub struct GameMaker {
    hall: Arc<Hall>,
    /// By slot. An entrant's deck does not change once it has played.
    decks: HashMap<u32, Brought>,
}

impl GameMaker {
    pub fn new(hall: Arc<Hall>) -> Self {
        Self { hall, decks: HashMap::new() }
    }

    /// The game's stand-in plays the seat of an entrant who has forfeited, so that the others still meet.
    pub async fn plans(
        &mut self,
        tournament: &Tournament,
        schedule: &Schedule,
        games: &[&pb::TournamentGame],
    ) -> Result<Vec<Plan>> {
        let (hall, record) = (self.hall.clone(), &tournament.record);
        let kind = hall.registry.of_setup(&record.setup)?;
        let entrant = |seat: &pb::TournamentSeat| &record.entrants[seat.entrant as usize];
        let mut ids: Vec<_> = games.iter().flat_map(|game| &game.seats).map(|seat| &*entrant(seat).player_id).collect();
        ids.sort_unstable();
        ids.dedup();
        let players = if games.is_empty() { HashMap::new() } else { hall.store.players(&ids).await? };
        let models = if games.is_empty() { Vec::new() } else { hall.models_of(&ids, kind.id).await? };

        let mut plans = Vec::new();
        for game in games {
            let (mut seats, mut decks) = (Vec::new(), Vec::new());
            for seat in &game.seats {
                let (occupant, deck) = match entrant(seat) {
                    _ if seat.forfeited => {
                        (seat_of_bot(kind.stand_in), hall.decks.bring(kind, &Caller::default(), None, || 0).await?)
                    }
                    entrant => {
                        let caller = Caller { player: players.get(&entrant.player_id).cloned(), address: None };
                        let is_player = entrant.built_in.is_empty();
                        let occupant = if is_player { seat_of_caller(&caller) } else { seat_of_bot(&entrant.built_in) };
                        (occupant, self.deck(kind, tournament.id, entrant).await?)
                    }
                };
                let model = models.iter().find(|model| model.player_id == occupant.player_id).map(|model| model.id);
                seats.push(Brought::seat(deck.as_ref(), pb::SeatSetup { model, ..occupant }));
                decks.extend(deck);
            }
            let ((deals, nth), _) = schedule.deal(game.number);
            let seed = digest([&record.setup.seed[..], &(deals as u64).to_le_bytes(), &nth.to_le_bytes()].concat());
            let setup = pb::GameSetup {
                seed: seed.to_vec(),
                seats,
                spectators: !game.hidden,
                takes_place: true,
                tournament: tournament.id.0,
                ..record.setup.clone()
            };
            let (id, address) = (Some(GameId::parse(&game.game_id)?), tournament.address.clone());
            plans.push(Plan { id, setup, decks, address, ..Plan::default() });
        }
        Ok(plans)
    }

    async fn deck(&mut self, kind: &Kind, tournament: GameId, entrant: &Entrant) -> Result<Option<Brought>> {
        Ok(match self.decks.entry(entrant.slot) {
            _ if kind.decks.is_none() => None,
            Entry::Occupied(known) => Some(known.get().clone()),
            Entry::Vacant(place) => {
                let json = self.hall.store.entrant_deck(tournament.0, entrant.slot.into()).await?;
                let brought = self.hall.decks.bring_recorded(kind, json)?;
                Some(place.insert(Brought { stored_deck: entrant.stored_deck.clone(), ..brought }).clone())
            }
        })
    }
}
