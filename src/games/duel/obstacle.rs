//! What keeps a card from being used. Whether it can be is left to the functions that list the legal actions.

use super::{Duel, Marks, Phase, Piece, Spot, Standing, ability::Hindrance, opening::first_energy, opponent};
use crate::{
    engine::Seat,
    games::duel::cards::{
        Element,
        ability::{Moment, Zone},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// This phase asks for something else.
    Phase(Phase),
    /// `ready` is the energy that could pay. `element` is given if other energy is ready too.
    Cost {
        cost: u32,
        rising: Option<u32>,
        ready: u32,
        element: Option<Element>,
    },
    /// It does not pay for a card of this element.
    WrongEnergy(Element),
    NothingToPay,
    Spun,
    FirstTurn,
    Sick,
    /// A respun fighter is no target.
    NotSpun,
    NoAttacker,
    NoGuard,
    /// The S total after its retreat.
    Overfull(u32),
    /// The S total without it.
    StillOver(u32),
    FirstEnergy,
    Chosen,
    /// An option is being picked.
    Option,
    AbilityUsed,
    Ability(Hindrance),
}

impl Standing<'_> {
    pub(super) fn attack_obstacle(&self, fighter: Spot) -> Option<Obstacle> {
        if self.can_attack(fighter) {
            None
        } else if self.duel.turn == 1 {
            Some(Obstacle::FirstTurn)
        } else if self.duel.piece(fighter).is(Marks::SPUN) {
            Some(Obstacle::Spun)
        } else {
            Some(Obstacle::Sick)
        }
    }

    /// The obstacle to a card's usual use, and that to its `main` ability if it has one. None if either can be used.
    fn with_abilities(&self, spot: Spot, usual: Option<Obstacle>) -> Vec<Obstacle> {
        let (duel, card) = (self.duel, self.duel.definition(self.duel.piece(spot)));
        let Some(usual) = usual else { return Vec::new() };
        let mut ability = (card.has(Moment::Main) && card.home() == spot.zone).then_some(Obstacle::AbilityUsed);
        for (_, unused) in duel.unused_abilities(spot) {
            match self.check_ability(duel.source(spot), unused) {
                Ok(()) => return Vec::new(),
                Err(hindrance) => ability = Some(Obstacle::Ability(hindrance)),
            }
        }
        std::iter::once(usual).chain(ability).collect()
    }
}

impl Duel {
    /// For the seat that must act, each card that no legal action uses, with what stands in its way. The cards are the
    /// first copies in its hand, and those of the F and S zones.
    pub(super) fn obstacles(&self, seat: Seat) -> Vec<(Spot, Vec<Obstacle>)> {
        let mut cards = Vec::new();
        self.player(seat).each_distinct_in_hand(|_| true, |at, _| cards.push(Spot::new(seat, Zone::Hand, at)));
        for owner in [seat, opponent(seat)] {
            cards.extend(self.spots(owner, Zone::F).chain(self.spots(owner, Zone::S)).map(|(spot, _)| spot));
        }
        let mut obstacles: Vec<_> = if self.phase == Phase::Main {
            self.main_obstacles(seat, cards)
        } else {
            let answers = self.answers(seat);
            cards.retain(|spot| !answers.contains(spot));
            cards.into_iter().map(|spot| (spot, vec![self.why_no_answer(seat, spot)])).collect()
        };
        obstacles.retain(|(_, obstacles)| !obstacles.is_empty());
        obstacles
    }

    /// What keeps an S card from paying for a card of this element.
    pub(super) fn payment_obstacle(&self, payer: &Piece, element: Element) -> Option<Obstacle> {
        if payer.is(Marks::SPUN) {
            Some(Obstacle::Spun)
        } else {
            (!self.definition(payer).pays_for(element)).then_some(Obstacle::WrongEnergy(element))
        }
    }

    /// The places in the hand that can be played, and their elements, each once.
    pub(super) fn playable(&self, seat: Seat) -> (Vec<u8>, Vec<Element>) {
        let (mut places, mut elements) = (Vec::new(), Vec::new());
        self.each_play(seat, |play, _| {
            places.extend((places.last() != Some(&play.card)).then_some(play.card));
            elements.extend((!elements.contains(&play.element)).then_some(play.element));
        });
        (places, elements)
    }

    fn main_obstacles(&self, seat: Seat, cards: Vec<Spot>) -> Vec<(Spot, Vec<Obstacle>)> {
        let (standing, (playable, elements)) = (self.standing(), self.playable(seat));
        let targets: Vec<Spot> = self.targets(opponent(seat)).collect();
        let has_attacker = self.attackers(seat).next().is_some();
        let obstacles = |spot: Spot| match spot.zone {
            _ if spot.seat() != seat && !targets.contains(&spot) => vec![Obstacle::NotSpun],
            _ if spot.seat() != seat && has_attacker => Vec::new(),
            _ if spot.seat() != seat => vec![if self.turn == 1 { Obstacle::FirstTurn } else { Obstacle::NoAttacker }],
            Zone::Hand if playable.contains(&spot.at) => Vec::new(),
            Zone::Hand => vec![self.shortfall(spot)],
            Zone::F => standing.with_abilities(spot, standing.attack_obstacle(spot)),
            _ => {
                let payer = self.piece(spot);
                let pays = elements.iter().any(|&element| self.payment_obstacle(payer, element).is_none());
                let obstacle = if payer.is(Marks::SPUN) { Obstacle::Spun } else { Obstacle::NothingToPay };
                standing.with_abilities(spot, (!pays).then_some(obstacle))
            }
        };
        cards.into_iter().map(|spot| (spot, obstacles(spot))).collect()
    }

    fn shortfall(&self, held: Spot) -> Obstacle {
        let (seat, card) = (held.seat(), self.definition(self.piece(held)));
        let cost = self.standing().cost(held);
        let rising =
            self.spots(seat, Zone::F).filter_map(|(_, base)| card.rising_cost(cost, self.definition(base))).min();
        let ready = self.payers(seat, card.element).map(|(.., energy)| energy).sum();
        let is_other_energy = |(_, payer): (Spot, &Piece)| {
            self.definition(payer).energy > 0
                && matches!(self.payment_obstacle(payer, card.element), Some(Obstacle::WrongEnergy(_)))
        };
        let element = self.spots(seat, Zone::S).any(is_other_energy).then_some(card.element);
        Obstacle::Cost { cost, rising, ready, element }
    }

    /// The cards that answer a question outside the main phase.
    fn answers(&self, seat: Seat) -> Vec<Spot> {
        let own = |zone| move |at: u8| Spot::new(seat, zone, at.into());
        let mut answers = Vec::new();
        match self.phase {
            Phase::Retreat => answers.extend(self.retreats(seat).map(own(Zone::F))),
            Phase::XSkill => answers.extend(self.check_x_skill(seat).is_ok().then_some(first_energy(seat))),
            Phase::Adjust => answers.extend(self.adjustments(seat).map(own(Zone::S))),
            Phase::Guard => answers.extend(self.guards(seat).map(own(Zone::F))),
            Phase::Destroyed => answers.extend(self.destroyed(seat)),
            Phase::Choose => self.each_choice(|spot| answers.push(spot)),
            _ => {}
        }
        answers
    }

    fn why_no_answer(&self, seat: Seat, spot: Spot) -> Obstacle {
        let (piece, s_total) = (self.piece(spot), self.player(seat).s_total);
        let (energy, elsewhere) = (self.definition(piece).energy, Obstacle::Phase(self.phase));
        match (self.phase, spot.zone) {
            _ if self.is_picking_option() => Obstacle::Option,
            (Phase::Choose, Zone::F) if self.is_chosen(piece) => Obstacle::Chosen,
            _ if spot.seat() != seat => elsewhere,
            (Phase::Retreat, Zone::F) => Obstacle::Overfull(s_total + energy),
            (Phase::XSkill, _) if spot == first_energy(seat) => {
                self.check_x_skill(seat).err().map_or(elsewhere, Obstacle::Ability)
            }
            (Phase::Adjust, _) if spot == first_energy(seat) => Obstacle::FirstEnergy,
            (Phase::Adjust, Zone::S) => Obstacle::StillOver(s_total - energy),
            (Phase::Guard, Zone::F) if self.has_guard(spot) => Obstacle::Spun,
            (Phase::Guard, Zone::F) => Obstacle::NoGuard,
            _ => elsewhere,
        }
    }
}
