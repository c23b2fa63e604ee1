//! Who sits at a throw-away game, and with which decks.

use std::sync::Arc;

use super::allowance::Meter;
use crate::{
    bots::Trust,
    engine::{Rng, Seat, Seats, Setup, pace},
    wire::{AnyBot, Deck, DeckRules, Error, Kind, Position, Reason, Result, pb},
};

/// Random steps between two pauses.
const RANDOM_STEPS: usize = 32;

/// The set-up that `table` asks for.
pub fn setup(kind: &Kind, table: &pb::SimTable) -> Result<Setup> {
    let seats = kind.seat_count(table.seats.len())?;
    let mut decks = Vec::new();
    for seat in 0..seats {
        let choice = table.seats.get(seat).and_then(|seat| seat.deck.as_ref()?.deck.as_ref());
        if kind.decks.is_some() || choice.is_some() {
            let in_seat = |error: Error| error.reason.because(format!("in seat {seat}, {error}"));
            decks.push(deck(&**kind.deck_rules()?, seat, choice).map_err(in_seat)?);
        }
    }
    kind.setup(seats, &table.options, &decks)
}

fn deck(rules: &dyn DeckRules, seat: Seat, choice: Option<&pb::deck_choice::Deck>) -> Result<Deck> {
    match choice {
        None => Ok(rules.starters()[seat % rules.starters().len()].deck.clone()),
        Some(pb::deck_choice::Deck::Id(id)) => rules
            .starter(id)
            .ok_or_else(|| Reason::NoSuchDeck.because("the deck is no starter deck; give any other deck as a list")),
        Some(pb::deck_choice::Deck::List(list)) => rules.build(list.clone()),
    }
}

/// The players of a game.
pub struct Players {
    /// As the bot `random`, without the cost of a view.
    at_random: Seats,
    /// By seat. Any other seat is the caller's.
    bots: Vec<Option<Arc<dyn AnyBot>>>,
}

impl Players {
    /// An empty name is the caller.
    pub fn new<'a>(kind: &Kind, names: impl Iterator<Item = &'a str> + Clone, trust: Trust) -> Result<Self> {
        let at_random = names.clone().enumerate().filter(|&(_, name)| name == "random").map(|(seat, _)| seat).collect();
        let bot = |name| (!matches!(name, "" | "random")).then(|| kind.bot(name, trust)).transpose();
        Ok(Self { at_random, bots: names.map(bot).collect::<Result<_>>()? })
    }

    /// The same players, each so many seats further on.
    pub fn moved_on(&self, by: usize) -> Self {
        let mut bots = self.bots.clone();
        bots.rotate_right(by);
        Self { at_random: self.at_random.iter().map(|seat| (seat + by) % bots.len()).collect(), bots }
    }

    pub fn are_quick(&self) -> bool {
        self.bots.iter().flatten().all(|bot| bot.is_quick())
    }

    /// Lets the bots play. Gives the caller's seat that must act next, or none at the end of the game.
    pub fn play_on(&self, position: &mut dyn Position, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Seat>> {
        while let Some(seat) = position.to_act().first() {
            let is_quick = if self.at_random.contains(seat) {
                position.play_at_random(self.at_random, RANDOM_STEPS, rng) < RANDOM_STEPS
            } else if let Some(bot) = &self.bots[seat] {
                let chosen = bot.choose(position, seat, rng);
                position.take_listed(seat, chosen);
                bot.is_quick()
            } else {
                return Ok(Some(seat));
            };
            // A bot that was stopped has chosen just anything, and this is where that is found.
            if is_quick { meter.quick_step()? } else { pace::pause()? }
        }
        Ok(None)
    }
}
