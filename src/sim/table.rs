//! Who sits at a throw-away game, and with which decks.

use std::sync::Arc;

use super::{SimError, allowance::Meter};
use crate::{
    bots::{self, Context, SharedBot},
    cards::{Deck, DeckList, TooLarge},
    engine::{NoEvents, Rng, Seat, Viewer, pace},
    wire::{Wire, pb},
};

/// The set-up that `table` asks for, and its number of seats.
pub fn setup<G: Wire>(table: &pb::SimTable, context: &Context) -> Result<(G::Setup, usize), SimError> {
    let count = if table.seats.is_empty() { G::USUAL_SEATS } else { table.seats.len() };
    if !G::SEATS.contains(&count) {
        let (fewest, most) = G::SEATS.into_inner();
        let allowed = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        return Err(SimError::Malformed(format!("{} has {allowed} seats, not {count}", G::NAME)));
    }
    let choices = (0..count).map(|seat| table.seats.get(seat).and_then(|seat| seat.deck.as_ref()?.deck.as_ref()));
    let mut decks = Vec::new();
    for (seat, choice) in choices.enumerate() {
        if G::USES_DECKS {
            decks.push(deck(seat, choice, context)?);
        } else if choice.is_some() {
            return Err(SimError::Malformed(format!("{} is played without decks", G::NAME)));
        }
    }
    Ok((G::setup(count, &decks), count))
}

fn deck(seat: Seat, choice: Option<&pb::deck_choice::Deck>, context: &Context) -> Result<Arc<Deck>, SimError> {
    let starters = context.cards.starters();
    match choice {
        None => Ok(starters[seat % starters.len()].deck.clone()),
        Some(pb::deck_choice::Deck::Id(id)) => {
            context.cards.starter(id).map(|starter| starter.deck.clone()).ok_or(SimError::NoDeck(seat))
        }
        Some(pb::deck_choice::Deck::List(list)) => {
            let list = DeckList::from(list.clone());
            list.check_size().map_err(|TooLarge(why)| SimError::TooLarge(why))?;
            context.cards.resolve(&list).map(Arc::new).map_err(|problems| {
                let shown: Vec<_> = problems.iter().take(3).map(ToString::to_string).collect();
                SimError::IllegalDeck(format!("the deck of seat {seat} cannot be played: {}", shown.join("; ")))
            })
        }
    }
}

enum Player<G: Wire> {
    Caller,
    /// As the bot `random`, without the cost of a view.
    Random,
    Bot(SharedBot<G>),
}

/// The players of a game, by seat.
pub struct Players<G: Wire> {
    players: Vec<Player<G>>,
    legal: Vec<G::Action>,
}

impl<G: Wire> Players<G> {
    /// An empty name is the caller.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, context: &Context) -> Result<Self, SimError> {
        let player = |name| match name {
            "" => Ok(Player::Caller),
            "random" => Ok(Player::Random),
            _ => bots::build(name, context).map(Player::Bot),
        };
        Ok(Self { players: names.map(player).collect::<Result<_, _>>()?, legal: Vec::new() })
    }

    /// Lets the bots play. Gives the caller's seat that must act next, or none at the end of the game.
    pub fn play_on(&mut self, game: &mut G, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Seat>, SimError> {
        while let Some(seat) = game.to_act().first() {
            let action = match &self.players[seat] {
                Player::Caller => return Ok(Some(seat)),
                Player::Random => {
                    meter.quick_step()?;
                    game.random_action(seat, rng, &mut self.legal)
                }
                Player::Bot(bot) => {
                    game.legal_actions(seat, &mut self.legal);
                    let chosen = bot.choose(&game.view(Viewer::Seat(seat)), &self.legal, rng);
                    // A bot that was stopped has chosen just anything.
                    if bot.is_quick() {
                        meter.quick_step()?
                    } else {
                        pace::pause()?
                    }
                    self.legal[chosen]
                }
            };
            game.apply(seat, action, &mut NoEvents);
        }
        Ok(None)
    }
}
