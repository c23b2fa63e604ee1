//! `greedy`: a sensible beginner. It scores each action by rules of thumb, and looks no further.

use std::cell::OnceCell;

use rand::RngExt;

use super::worth::{self, ENOUGH_ENERGY};
use crate::{
    bots::Bot,
    engine::{Infer, Rng, Seat, pace},
    games::duel::{
        Action, Duel, FATAL_DAMAGE, Phase, Prior, S_LIMIT, Spot, Standing, View,
        cards::{
            CardType,
            ability::{Keyword, Zone},
        },
        opponent,
    },
};

/// Cards and abilities come before attacks, which they may help.
const BEFORE_ATTACKS: i32 = 10 * worth::GAME;
const NEVER: i32 = -1;

pub struct Greedy;

impl Bot<Duel> for Greedy {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        // The scores read nothing hidden, so a table with blanks in the hidden places will do.
        match (view.viewer.seat(), Duel::belief(view, &Prior::default())) {
            (Some(seat), Ok(belief)) => choose(belief.position(), seat, legal, rng),
            _ => rng.random_range(0..legal.len()),
        }
    }
}

/// The first of the best, which among a card's payments is the one that wastes least.
pub fn choose(duel: &Duel, seat: Seat, legal: &[Action], rng: &mut Rng) -> usize {
    if legal.len() == 1 || duel.phase() == Phase::Janken {
        return rng.random_range(0..legal.len());
    }
    let (mut best, mut best_score) = (0, i32::MIN);
    let (can_finish, strongest_guard) = Default::default();
    let beginner = Beginner { duel, seat, standing: duel.standing(), can_finish, strongest_guard };
    for (at, &action) in legal.iter().enumerate().take_while(|&(at, _)| pace::pause_at(at).is_ok()) {
        if at > 0 && action.is_same_play(legal[at - 1]) {
            continue;
        }
        let score = beginner.score(action);
        // Doing nothing scores 0, and wins a tie.
        if score > best_score || score == best_score && matches!(action, Action::Decline | Action::EndTurn) {
            (best, best_score) = (at, score);
        }
    }
    best
}

struct Beginner<'a> {
    duel: &'a Duel,
    seat: Seat,
    standing: Standing<'a>,
    /// These two are the same for every attack, of which there may be thousands.
    can_finish: OnceCell<bool>,
    strongest_guard: OnceCell<u32>,
}

impl Beginner<'_> {
    fn own(&self, zone: Zone, at: u8) -> Spot {
        Spot::new(self.seat, zone, at.into())
    }

    fn score(&self, action: Action) -> i32 {
        let Self { duel, seat, .. } = *self;
        match action {
            Action::Mulligan(true) => {
                if self.hand_costs().any(|cost| cost <= self.s_total()) {
                    NEVER
                } else {
                    1
                }
            }
            Action::GoFirst(first) => first.into(),
            Action::Retreat(_) if duel.phase() == Phase::Destroyed => (self.s_total() <= ENOUGH_ENERGY).into(),
            Action::Retreat(at) => self.retreat(self.own(Zone::F, at)),
            Action::XSkill => duel
                .x_skill(seat)
                .map_or(NEVER, |(_, ability)| worth::ability(duel, duel.source(self.own(Zone::S, 0)), ability)),
            Action::Play { card, onto, .. } => before_attacks(self.play(self.own(Zone::Hand, card), onto)),
            Action::Adjust(at) => -(duel.definition(duel.piece(self.own(Zone::S, at))).energy as i32),
            Action::Attack { attacker, target } => self.attack(self.own(Zone::F, attacker), target),
            Action::Guard(at) => self.guard(self.own(Zone::F, at)),
            Action::Use { card, ability } => {
                let ability = &duel.definition(duel.piece(card)).card.abilities[usize::from(ability)];
                before_attacks(worth::ability(duel, duel.source(card), ability))
            }
            Action::Accept => worth::ability(duel, duel.ability().0, duel.ability().1),
            Action::Choose(spot) => duel.effect().map_or(0, |effect| worth::choice(duel, seat, effect, spot)),
            Action::Option(option) => {
                let (source, ability) = duel.ability();
                ability.outcomes().nth(option.into()).map_or(0, |option| worth::effects(duel, source, ability, option))
            }
            Action::Mulligan(false) | Action::Throw(_) | Action::Decline | Action::EndTurn => 0,
        }
    }

    fn s_total(&self) -> u32 {
        self.duel.player(self.seat).s_total
    }

    fn hand_costs(&self) -> impl Iterator<Item = u32> {
        self.duel.spots(self.seat, Zone::Hand).map(move |(spot, _)| self.standing.cost(spot))
    }

    /// It builds energy with its weakest fighter, while it holds a card that it cannot pay for.
    fn retreat(&self, fighter: Spot) -> i32 {
        let energy = self.duel.definition(self.duel.piece(fighter)).energy;
        let is_short = self.s_total() < ENOUGH_ENERGY - 1 && self.hand_costs().any(|cost| cost > self.s_total());
        if is_short && energy > 0 && !self.can_finish() {
            worth::GAME - worth::fighter(self.standing.power(fighter))
        } else {
            NEVER
        }
    }

    fn play(&self, held: Spot, onto: Option<u8>) -> i32 {
        let Self { duel, seat, .. } = *self;
        let (card, abilities) = (duel.definition(duel.piece(held)), worth::on_play(duel, held));
        if card.is_fighter() {
            let replaced = onto.map_or(0, |at| worth::fighter(self.standing.power(self.own(Zone::F, at))) / 2);
            worth::fighter(card.power) + abilities - replaced
        } else if self.s_total() + card.energy > S_LIMIT {
            abilities - 2 * worth::damage(duel, seat)
        } else {
            // A card that gives back all that it costs is played before any other.
            let is_free = card.energy >= self.standing.cost(held) && abilities >= 0;
            worth::energy(duel, seat, card.energy) + abilities + if is_free { 20 * worth::CARD } else { 0 }
        }
    }

    /// Whether it has more attackers than the opponent has guards and lives.
    fn can_finish(&self) -> bool {
        let Self { duel, seat, .. } = *self;
        *self.can_finish.get_or_init(|| {
            let (mut attackers, mut guardable) = (0, 0);
            for at in duel.attackers(seat) {
                attackers += 1;
                guardable += usize::from(!self.standing.has(self.own(Zone::F, at), Keyword::Unguardable));
            }
            let guarded = duel.guards(opponent(seat)).count().min(guardable);
            attackers + duel.player(opponent(seat)).count(Zone::X) >= FATAL_DAMAGE + guarded
        })
    }

    /// It takes winning attacks, strongest attacker first, and keeps clear of a guard that would win.
    fn attack(&self, attacker: Spot, target: Spot) -> i32 {
        let (duel, defender) = (self.duel, target.seat());
        let (power, card) = (self.standing.power(attacker), duel.definition(duel.piece(target)));
        let gain = match (target.zone, card.card_type) {
            (Zone::F, _) if power > self.standing.power(target) && !self.can_finish() => worth::fighter(card.power),
            (Zone::S, CardType::FirstEnergy) if duel.player(defender).count(Zone::Deck) == 0 => return NEVER,
            (Zone::S, CardType::FirstEnergy) => worth::damage(duel, defender),
            (Zone::S, card_type) if card_type == CardType::Tactics || power >= card.power => {
                worth::damage(duel, defender) + 40 * card.energy as i32
            }
            _ => return NEVER,
        };
        let guards = || duel.guards(defender).map(|at| self.standing.power(Spot::new(defender, Zone::F, at.into())));
        let is_outmatched = *self.strongest_guard.get_or_init(|| guards().max().unwrap_or(0)) > power
            && !self.standing.has(attacker, Keyword::Unguardable);
        if is_outmatched && !self.can_finish() { NEVER } else { gain + worth::fighter(power) }
    }

    /// It guards when the battle, and what it keeps from harm, are worth more than the guard.
    fn guard(&self, guard: Spot) -> i32 {
        let duel = self.duel;
        let Some((attacker, target)) = duel.combatants() else { return NEVER };
        let (attack, defence) = (self.standing.power(attacker), self.standing.power(guard));
        let is_fighter = duel.definition(duel.piece(target)).is_fighter();
        let saved = match target.zone {
            _ if is_fighter && self.standing.power(target) > attack => 0,
            Zone::F => worth::fighter(self.standing.power(target)),
            _ => worth::damage(duel, self.seat),
        };
        let won = if defence >= attack { worth::fighter(attack) } else { 0 };
        let lost = if attack >= defence { worth::fighter(defence) } else { 0 };
        saved + won - lost
    }
}

fn before_attacks(gain: i32) -> i32 {
    if gain > 0 { BEFORE_ATTACKS + gain } else { NEVER }
}
