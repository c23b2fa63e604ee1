//! What holds in every position. A position made from a stranger's view is played only if all of it does.

use super::{
    Duel, EFFECTS_A_TURN, FATAL_DAMAGE, Marks, Phase, Resolving, S_LIMIT, TurnPhase,
    opening::{LAST_TIE, MAX_MULLIGANS},
    opponent,
    player::ZONES,
};
use crate::{
    engine::{Game, Seat},
    games::duel::cards::{
        CardType,
        ability::{Ability, Effect, Zone},
    },
};

/// Far above any game's turns and handles, and far below an overflow.
const MAX_COUNTER: u32 = 1 << 30;
/// A legal deck, without the largest opening hand.
const SMALLEST_OPENING_DECK: usize = 34;

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Duel {
    pub(super) fn check_soundness(&self) -> Result<(), &'static str> {
        require(self.turn < MAX_COUNTER && self.last_handle < MAX_COUNTER, "a counter is too high")?;
        require(usize::from(self.effects_used) <= EFFECTS_A_TURN, "too many effects were used")?;
        let is_setting_up = matches!(self.phase, Phase::Mulligan | Phase::Janken | Phase::Order);
        require(is_setting_up == (self.turn == 0), "the phase does not suit the turn")?;
        (0..2).try_for_each(|seat| self.check_side(seat))?;

        let on_table = self.players.iter().flat_map(|player| &player.pieces[..player.start(Zone::Hand)]);
        let mut handles: Vec<_> = on_table.map(|piece| piece.handle).collect();
        handles.sort_unstable();
        let are_given_out = handles.iter().all(|handle| (1..=self.last_handle).contains(handle));
        require(are_given_out && handles.is_sorted_by(u32::lt), "a handle is missing or is used twice")?;
        require(self.is_decidable(), "the decision cannot arise in this position")?;
        require(self.is_waiting_soundly(), "the abilities that wait cannot arise in this position")
    }

    fn is_waiting_soundly(&self) -> bool {
        let waits = |resolving: &Resolving| self.ability_of(resolving).is_some_and(|ability| ability.when.waits());
        let is_asking = matches!(self.phase, Phase::Confirm | Phase::Choose);
        let is_busy = is_asking || matches!(self.phase, Phase::Guard | Phase::Destroyed);
        (is_busy || self.waiting.all().is_empty())
            && self.waiting.all().iter().all(waits)
            && self.interrupted.is_none_or(|phase| {
                matches!(phase, TurnPhase::Preparation | TurnPhase::End) && is_asking && waits(&self.resolving)
            })
    }

    fn ability_of(&self, resolving: &Resolving) -> Option<&Ability> {
        self.definitions[usize::from(resolving.source.definition)].card.abilities.get(usize::from(resolving.index))
    }

    fn check_side(&self, seat: Seat) -> Result<(), &'static str> {
        let player = self.player(seat);
        let is_defeated = self.is_over() && self.actor == seat && player.count(Zone::X) > FATAL_DAMAGE;
        require(is_defeated || player.count(Zone::X) < FATAL_DAMAGE, "an X zone is full")?;
        require(is_defeated || player.count(Zone::S) > 0, "a first energy is missing")?;
        for (spot, piece) in ZONES.into_iter().flat_map(|zone| self.spots(seat, zone)) {
            let card = self.definition(piece);
            let first_energy = if is_defeated { (Zone::X, FATAL_DAMAGE) } else { (Zone::S, 0) };
            let is_in_place = (card.card_type == CardType::FirstEnergy) == ((spot.zone, spot.at()) == first_energy);
            require(is_in_place && (spot.zone != Zone::F || card.is_fighter()), "a card is in the wrong zone")?;
            let may_be_face_down = spot.zone == Zone::X || self.turn == 0;
            require(may_be_face_down || !piece.is(Marks::FACE_DOWN), "a card is face down outside the X zone")?;
            let may_be_destroyed = spot.zone == Zone::F && self.phase == Phase::Destroyed;
            require(may_be_destroyed || !piece.is(Marks::DESTROYED), "a card is destroyed outside a battle")?;
        }

        let just_played = player.zone(Zone::S).iter().skip(1).last().filter(|_| self.is_adjusting(seat));
        let allowance = just_played.map_or(0, |piece| self.definition(piece).energy);
        require(player.s_total <= S_LIMIT + allowance, "an S total is over its limit")?;

        require(player.mulligans <= MAX_MULLIGANS, "there were too many mulligans")?;
        let is_fresh = player.start(Zone::Hand) == 1 && player.count(Zone::Deck) >= SMALLEST_OPENING_DECK;
        require(self.turn > 0 || is_fresh, "cards have moved before the first turn")
    }

    fn is_adjusting(&self, seat: Seat) -> bool {
        self.phase == Phase::Adjust && self.actor == seat
    }

    fn is_decidable(&self) -> bool {
        let (actor, player) = (self.actor, self.player(self.actor));
        match self.phase {
            Phase::Mulligan => player.mulligans < MAX_MULLIGANS && self.ties == 0,
            Phase::Janken => self.ties < LAST_TIE,
            Phase::Order | Phase::Finished => true,
            Phase::Retreat | Phase::XSkill | Phase::Main => actor == self.turn_seat,
            Phase::Adjust => actor == self.turn_seat && player.s_total > S_LIMIT,
            Phase::Guard => actor == opponent(self.turn_seat) && self.combatants().is_some(),
            Phase::Destroyed => self.destroyed(actor).is_some_and(|spot| self.fits(actor, self.piece(spot))),
            Phase::Confirm | Phase::Choose => self.is_resolvable(),
        }
    }

    fn is_resolvable(&self) -> bool {
        let (source, step) = (self.resolving.source, usize::from(self.resolving.step));
        let Some(ability) = self.ability_of(&self.resolving).filter(|it| !it.when.is_standing()) else { return false };
        let (used, an_option) = (usize::from(self.effects_used), ability.most_steps() - ability.common_steps());
        if self.phase == Phase::Confirm {
            return self.actor == source.seat && self.standing().check_ability(source, ability).is_ok();
        }
        if self.is_picking_option() {
            let is_due = an_option > 0 && step == ability.common_steps();
            return is_due && self.actor == source.seat && used + an_option <= EFFECTS_A_TURN;
        }
        let chooser = match self.effect() {
            Some(Effect::Discard { side, .. }) => source.seats(*side).next(),
            Some(Effect::Search { .. }) if self.player(source.seat).count(Zone::Deck) == 0 => None,
            Some(effect) if (1..=effect.count().unwrap_or(0)).contains(&self.resolving.remaining) => Some(source.seat),
            _ => None,
        };
        let to_come = self.steps_to_come().len() + if step < ability.common_steps() { an_option } else { 0 };
        let mut legal = Vec::new();
        self.legal_actions(self.actor, &mut legal);
        chooser == Some(self.actor) && (1..=EFFECTS_A_TURN - to_come).contains(&used) && !legal.is_empty()
    }
}
