//! Judging an action, and saying why it is refused.

use super::{
    Action, Definition, Duel, Marks, Payment, Phase, Piece, S_LIMIT, Spot, ability::Hindrance, obstacle::Obstacle,
    opponent,
};
use crate::{
    engine::{Game, Illegal, Seat},
    games::duel::cards::ability::{Moment, Zone},
};

impl Hindrance {
    fn explain(self, what: &str) -> String {
        match self {
            Self::Condition => format!("the condition of {what} does not hold"),
            Self::Cost => format!("the cost of {what} cannot be paid"),
            Self::TurnLimit => format!("{what} would take this turn past its limit of effects"),
        }
    }
}

impl Duel {
    pub(super) fn judge(&self, seat: Seat, action: Action) -> Result<Action, Illegal> {
        if let (Phase::Main, Action::Play { card, onto, pay }) = (self.phase, action) {
            return self.judge_play(seat, card, onto, pay).map(|pay| Action::Play { card, onto, pay }).map_err(Illegal);
        }
        let mut legal = Vec::new();
        match (self.phase, action) {
            (Phase::Main, Action::EndTurn) => legal.push(action),
            (Phase::Main, Action::Attack { .. }) => self.list_attacks(seat, &mut legal),
            _ => self.legal_actions(seat, &mut legal),
        }
        if legal.contains(&action) {
            return Ok(action);
        }
        Err(Illegal(self.objection(seat, action).unwrap_or_else(|| self.question().to_owned())))
    }

    /// What the seat is to do instead.
    pub fn question(&self) -> &'static str {
        match self.phase {
            Phase::Mulligan => "keep your hand or mulligan first",
            Phase::Janken => "throw rock, paper or scissors first",
            Phase::Order => "choose to go first or second",
            Phase::Retreat => "this is the retreat phase: retreat one fighter, or decline",
            Phase::XSkill => "this is the X phase: use your X-skill, or decline",
            Phase::Main => "this is the main phase: play a card, use an ability, attack, or end the turn",
            Phase::Adjust => "your S total is over 10: adjust, by sending one S card to your X zone",
            Phase::Guard => "you are being attacked: guard, or decline",
            Phase::Destroyed => "retreat your destroyed fighter, or decline to send it to the graveyard",
            Phase::Confirm => "an optional ability waits: accept it, or decline",
            Phase::Choose if self.is_picking_option() => "an ability waits: pick one of its options",
            Phase::Choose => "an ability waits: choose one of the listed cards for it",
            Phase::Finished => "the game is over",
        }
    }

    fn held(&self, seat: Seat, zone: Zone, at: u8) -> Option<(&Piece, &Definition)> {
        let piece = self.player(seat).zone(zone).get(usize::from(at))?;
        Some((piece, self.definition(piece)))
    }

    /// What is wrong with an action that is not listed, if it is of a kind that this phase takes.
    fn objection(&self, seat: Seat, action: Action) -> Option<String> {
        let s_total = self.player(seat).s_total;
        Some(match (self.phase, action) {
            (Phase::Retreat, Action::Retreat(at)) => {
                let (_, card) = self.held(seat, Zone::F, at)?;
                format!("{} would bring your S total to {}, over {S_LIMIT}", card.card.title(), s_total + card.energy)
            }
            (Phase::XSkill, Action::XSkill) => self.check_x_skill(seat).err()?.explain("your X-skill"),
            (Phase::Adjust, Action::Adjust(0)) => "the first energy cannot be sent to the X zone".to_owned(),
            (Phase::Adjust, Action::Adjust(at)) => {
                let (_, card) = self.held(seat, Zone::S, at)?;
                format!("without {} your S total is {}, still over {S_LIMIT}", card.card.title(), s_total - card.energy)
            }
            (Phase::Guard, Action::Guard(at)) => {
                let (_, card) = self.held(seat, Zone::F, at)?;
                let has_guard = self.has_guard(Spot::new(seat, Zone::F, at.into()));
                format!("{} {}", card.card.title(), if has_guard { "is spun" } else { "cannot guard" })
            }
            (Phase::Main, Action::Attack { attacker, target }) => self.attack_objection(seat, attacker, target)?,
            (Phase::Main, Action::Use { card, ability }) => self.ability_objection(seat, card, ability)?,
            _ => return None,
        })
    }

    fn attack_objection(&self, seat: Seat, attacker: u8, target: Spot) -> Option<String> {
        let (_, card) = self.held(seat, Zone::F, attacker)?;
        Some(match self.standing().attack_obstacle(Spot::new(seat, Zone::F, attacker.into())) {
            Some(Obstacle::FirstTurn) => "nobody attacks on the game's first turn".to_owned(),
            Some(Obstacle::Spun) => format!("{} is spun, so it cannot attack", card.card.title()),
            Some(_) => format!("{} is sick, so it cannot attack this turn", card.card.title()),
            None if target.seat() == opponent(seat) && target.zone == Zone::F => format!(
                "{} is respun, so it cannot be attacked",
                self.held(target.seat(), Zone::F, target.at)?.1.card.title()
            ),
            None => "attack a spun card in the opponent's F zone, or any card in their S zone".to_owned(),
        })
    }

    fn ability_objection(&self, seat: Seat, spot: Spot, index: u8) -> Option<String> {
        if spot.seat() != seat || !matches!(spot.zone, Zone::F | Zone::S) {
            return Some("only the abilities of your own F and S cards can be used".to_owned());
        }
        let (piece, card) = self.held(seat, spot.zone, spot.at)?;
        let what = format!("ability {index} of {}", card.card.title());
        Some(match card.abilities(Moment::Main).find(|&(at, _)| at == index) {
            None => format!("{} has no main ability {index}", card.card.title()),
            Some(_) if card.home() != spot.zone => "a fighter's abilities work only in the F zone".to_owned(),
            Some(_) if piece.is(Marks::used(index)) => format!("{what} has been used this turn"),
            Some((_, ability)) => self.standing().check_ability(self.source(spot), ability).err()?.explain(&what),
        })
    }

    /// Any payment that covers the cost will do, listed or not. An empty one stands for the first that is listed.
    fn judge_play(&self, seat: Seat, card: u8, onto: Option<u8>, pay: Payment) -> Result<Payment, String> {
        let (held, mut is_held) = (Spot::new(seat, Zone::Hand, card.into()), false);
        self.player(seat).each_distinct_in_hand(|_| true, |at, _| is_held |= at == held.at());
        if !is_held {
            return Err("that card is not in your hand".to_owned());
        }
        let (card, cost) = (self.definition(self.piece(held)), self.standing().cost(held));
        let cost = match onto {
            None => cost,
            Some(at) => {
                let (_, base) = self.held(seat, Zone::F, at).ok_or("rise from a fighter in your own F zone")?;
                card.rising_cost(cost, base)
                    .ok_or_else(|| format!("{} does not rise from {}", card.card.title(), base.card.title()))?
            }
        };
        let price = || format!("{} costs {cost} {}", card.card.title(), format!("{:?}", card.element).to_uppercase());
        if pay.is_empty() {
            let first = self.listed_payment(seat, card.element, cost, 0);
            return first.ok_or_else(|| format!("{}, which your respun S cards cannot pay", price()));
        }
        let mut given = 0;
        for at in pay.places() {
            let (piece, payer) = self.held(seat, Zone::S, at as u8).ok_or("pay with cards in your own S zone")?;
            let title = payer.card.title();
            match self.payment_obstacle(piece, card.element) {
                Some(Obstacle::Spun) => return Err(format!("{title} is spun, so it cannot pay")),
                Some(_) => return Err(format!("{}, and {title} is neither of that element nor FENE", price())),
                None => given += payer.energy,
            }
        }
        if given < cost { Err(format!("{} and the payment gives {given}", price())) } else { Ok(pay) }
    }
}
