//! The wire names cards by handle or id, and the engine by place.

use crate::{
    engine::{Illegal, Seat},
    games::duel::{Action, Duel, Payment, Phase, Spot, Throw, cards::ability::Zone, opponent},
    wire::pb::{self, duel_action::Action as Sent},
};

pub fn throw_to_wire(throw: Option<Throw>) -> i32 {
    i32::from(match throw {
        None => pb::Janken::Unspecified,
        Some(Throw::Rock) => pb::Janken::Rock,
        Some(Throw::Paper) => pb::Janken::Paper,
        Some(Throw::Scissors) => pb::Janken::Scissors,
    })
}

pub fn throw_from_wire(sent: i32) -> Option<Throw> {
    Throw::ALL.into_iter().find(|&throw| throw_to_wire(Some(throw)) == sent)
}

pub fn to_wire(duel: &Duel, seat: Seat, action: Action) -> Sent {
    let own = |zone, at: u8| Spot::new(seat, zone, at.into());
    let handle = |spot| duel.piece(spot).handle;
    let card_id = |spot| duel.chosen_card(spot).map(|chosen| chosen.card.id.clone()).unwrap_or_default();
    match action {
        Action::Mulligan(again) => Sent::Mulligan(again),
        Action::Throw(throw) => Sent::Janken(throw_to_wire(Some(throw))),
        Action::GoFirst(first) => Sent::GoFirst(first),
        Action::Retreat(at) => Sent::Retreat(handle(own(Zone::F, at))),
        Action::XSkill => Sent::XSkill(pb::DuelXSkill {}),
        Action::Play { card, onto, pay } => Sent::Play(pb::DuelPlay {
            card_id: card_id(own(Zone::Hand, card)),
            pay: pay.places().map(|at| handle(Spot::new(seat, Zone::S, at))).collect(),
            onto: onto.map_or(0, |at| handle(own(Zone::F, at))),
        }),
        Action::Adjust(at) => Sent::Adjust(pb::DuelAdjust { cards: vec![handle(own(Zone::S, at))] }),
        Action::Attack { attacker, target } => {
            Sent::Attack(pb::DuelAttack { attacker: handle(own(Zone::F, attacker)), target: handle(target) })
        }
        Action::Guard(at) => Sent::Guard(handle(own(Zone::F, at))),
        Action::Use { card, ability } => Sent::UseAbility(pb::DuelUse { card: handle(card), ability: ability.into() }),
        Action::Accept => Sent::Accept(()),
        Action::Choose(spot) if matches!(spot.zone, Zone::Hand | Zone::Deck) => Sent::ChooseCard(card_id(spot)),
        Action::Choose(spot) => Sent::Choose(handle(spot)),
        Action::Option(option) => Sent::Option(option.into()),
        Action::Decline => Sent::Decline(()),
        Action::EndTurn => Sent::EndTurn(()),
    }
}

pub fn from_wire(duel: &Duel, seat: Seat, sent: &Sent) -> Result<Action, Illegal> {
    let reader = Reader { duel, seat };
    // An action of the wrong kind is told so, whatever cards it names.
    if !suits(duel, sent) {
        return Err(Illegal::new(duel.question()));
    }
    Ok(match sent {
        Sent::Mulligan(again) => Action::Mulligan(*again),
        Sent::Janken(throw) => Action::Throw(throw_from_wire(*throw).ok_or_else(|| Illegal::new(duel.question()))?),
        Sent::GoFirst(first) => Action::GoFirst(*first),
        Sent::Retreat(handle) => Action::Retreat(reader.fighter(*handle)?),
        Sent::XSkill(_) => Action::XSkill,
        Sent::Play(play) => Action::Play {
            card: reader.in_hand(&play.card_id)?,
            onto: (play.onto != 0).then(|| reader.fighter(play.onto)).transpose()?,
            pay: reader.payment(&play.pay)?,
        },
        Sent::Adjust(adjust) => match adjust.cards[..] {
            [handle] => Action::Adjust(reader.energy(handle)?),
            _ => return Err(Illegal::new("send the fewest possible cards to the X zone, which is exactly one")),
        },
        Sent::Attack(attack) => Action::Attack {
            attacker: reader.fighter(attack.attacker)?,
            target: reader.find(opponent(seat), &[Zone::F, Zone::S], attack.target, "the opponent's F or S zone")?,
        },
        Sent::Guard(handle) => Action::Guard(reader.fighter(*handle)?),
        Sent::UseAbility(used) => Action::Use {
            card: reader.find(seat, &[Zone::F, Zone::S], used.card, "your F or S zone")?,
            ability: used.ability.try_into().map_err(|_| Illegal::new("no card has that many abilities"))?,
        },
        Sent::Accept(()) => Action::Accept,
        Sent::Choose(_) | Sent::ChooseCard(_) => reader.choice(sent)?,
        Sent::Option(option) => Action::Option((*option).try_into().map_err(|_| Illegal::new(duel.question()))?),
        Sent::Decline(()) => Action::Decline,
        Sent::EndTurn(()) => Action::EndTurn,
    })
}

fn suits(duel: &Duel, sent: &Sent) -> bool {
    let phase = duel.phase();
    match sent {
        Sent::Retreat(_) => matches!(phase, Phase::Retreat | Phase::Destroyed),
        Sent::Play(_) | Sent::Attack(_) | Sent::UseAbility(_) => phase == Phase::Main,
        Sent::Adjust(_) => phase == Phase::Adjust,
        Sent::Guard(_) => phase == Phase::Guard,
        Sent::Choose(_) | Sent::ChooseCard(_) => phase == Phase::Choose && !duel.is_picking_option(),
        _ => true,
    }
}

struct Reader<'a> {
    duel: &'a Duel,
    seat: Seat,
}

impl Reader<'_> {
    fn find(&self, seat: Seat, zones: &[Zone], handle: u32, place: &str) -> Result<Spot, Illegal> {
        self.duel.find(seat, zones, handle).ok_or_else(|| Illegal(format!("no card in {place} has handle {handle}")))
    }

    fn fighter(&self, handle: u32) -> Result<u8, Illegal> {
        Ok(self.find(self.seat, &[Zone::F], handle, "your F zone")?.at)
    }

    fn energy(&self, handle: u32) -> Result<u8, Illegal> {
        Ok(self.find(self.seat, &[Zone::S], handle, "your S zone")?.at)
    }

    fn in_hand(&self, id: &str) -> Result<u8, Illegal> {
        let copy = self.duel.spots(self.seat, Zone::Hand).find(|(_, piece)| self.duel.definition(piece).card.id == id);
        copy.map(|(spot, _)| spot.at).ok_or_else(|| Illegal(format!("no card in your hand has the id \"{id:.64}\"")))
    }

    fn payment(&self, handles: &[u32]) -> Result<Payment, Illegal> {
        let place = |(before, &handle)| {
            if handles[..before].contains(&handle) {
                return Err(Illegal(format!("the payment names handle {handle} twice")));
            }
            self.energy(handle).map(usize::from)
        };
        handles.iter().enumerate().map(place).collect()
    }

    fn choice(&self, sent: &Sent) -> Result<Action, Illegal> {
        let mut choice = None;
        self.duel.each_choice(|spot| {
            if to_wire(self.duel, self.seat, Action::Choose(spot)) == *sent {
                choice = Some(Action::Choose(spot));
            }
        });
        choice.ok_or_else(|| Illegal::new("the ability cannot take that card: choose one of those listed"))
    }
}
