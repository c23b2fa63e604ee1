//! What a finished game adds to the records of its players' stored decks.

use prost::Message;

use super::{history::GameDecks, referee::Referee, secrets::digest};
use crate::{
    engine::Seat,
    store::{DeckRecordKey, Results},
    wire::{AnyDeck, pb},
};

/// The same for two decks of the same cards, in whatever order, and whatever has become of the cards' definitions.
pub fn digest_of_cards(deck: &dyn AnyDeck) -> [u8; 32] {
    let mut list = deck.to_list();
    list.cards.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    digest(list.encode_to_vec())
}

/// Nothing until the game has a result, and nothing for a player who has several of its seats.
pub fn deck_results(referee: &Referee, decks: &GameDecks) -> Vec<(DeckRecordKey, Results)> {
    let Some((outcome, _)) = referee.result.as_ref().filter(|(_, why)| *why != pb::EndReason::Abandoned) else {
        return Vec::new();
    };
    let seats = &referee.setup.seats;
    let result = |(seat, own): (Seat, &pb::SeatSetup)| {
        let others = || seats.iter().enumerate().filter(move |&(at, _)| at != seat).map(|(_, other)| other);
        if own.stored_deck.is_empty() || others().any(|other| other.player_id == own.player_id) {
            return None;
        }
        let key = DeckRecordKey {
            player_id: own.player_id.clone(),
            deck_id: own.stored_deck.clone(),
            cards: digest_of_cards(&*decks.get(&own.deck)?),
            against_players: others().any(|other| !other.built_in),
        };
        let share = outcome.win_share(seat);
        let (won, lost) = (share == 1.0, share == 0.0);
        Some((key, Results { wins: won.into(), losses: lost.into(), draws: (!won && !lost).into() }))
    };
    seats.iter().enumerate().filter_map(result).collect()
}
