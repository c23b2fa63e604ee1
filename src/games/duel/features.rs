//! The duel as a learner sees it. `docs/features/duel.md` gives the layout.

use std::cell::LazyCell;

use super::{Action, Definition, Duel, Marks, Phase, Spot, Standing, definition::Lends, opponent};
use crate::{
    engine::{Features, Seat},
    games::duel::cards::ability::{Effect, Keyword, Moment, Side, Zone},
};

const HAND_SLOTS: usize = 12;
const F_SLOTS: usize = 8;
const S_SLOTS: usize = 10;
const CHOICE_SLOTS: usize = 12;
const FIELD_SLOTS: usize = F_SLOTS + S_SLOTS;

const GENERAL_BYTES: usize = 8;
const SIDE_BYTES: usize = 8;
const CARD_BYTES: usize = 8;
const CARD_SLOTS: usize = HAND_SLOTS + 2 * FIELD_SLOTS + CHOICE_SLOTS;

/// Where each kind of action begins among the ids.
mod id {
    use super::{F_SLOTS, FIELD_SLOTS, HAND_SLOTS, S_SLOTS};

    pub const DECLINE: usize = 0;
    pub const END_TURN: usize = 1;
    pub const ACCEPT: usize = 2;
    pub const X_SKILL: usize = 3;
    pub const MULLIGAN: usize = 4;
    pub const GO_FIRST: usize = 6;
    pub const THROW: usize = 8;
    pub const RETREAT: usize = 11;
    pub const GUARD: usize = RETREAT + F_SLOTS;
    pub const ADJUST: usize = GUARD + F_SLOTS;
    pub const PLAY: usize = ADJUST + S_SLOTS;
    pub const RISE: usize = PLAY + HAND_SLOTS;
    pub const USE: usize = RISE + HAND_SLOTS;
    pub const ATTACK: usize = USE + FIELD_SLOTS;
    pub const CHOOSE: usize = ATTACK + F_SLOTS * FIELD_SLOTS;
}

fn byte(number: impl TryInto<u8>) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}

/// Cards beyond the last slot share it.
fn slot(at: u8, slots: usize) -> usize {
    usize::from(at).min(slots - 1)
}

fn field_slot(spot: Spot) -> usize {
    if spot.zone == Zone::F { slot(spot.at, F_SLOTS) } else { F_SLOTS + slot(spot.at, S_SLOTS) }
}

fn verb(effect: &Effect) -> u8 {
    match effect {
        Effect::Draw { .. } => 1,
        Effect::Discard { side: Side::Own, .. } => 2,
        Effect::Discard { .. } => 3,
        Effect::Damage { .. } => 4,
        Effect::Heal { .. } => 5,
        Effect::Flip { .. } => 6,
        Effect::Recover { .. } => 7,
        Effect::Search { .. } => 8,
        Effect::Power { amount: 1.., .. } => 9,
        Effect::Power { .. } => 10,
        Effect::Grant { keyword: Keyword::Guard, .. } => 11,
        Effect::Grant { keyword: Keyword::Haste, .. } => 12,
        Effect::Spin(_) => 13,
        Effect::Respin(_) => 14,
        Effect::Destroy(_) => 15,
        Effect::Return(_) => 16,
        Effect::Retreat(_) => 17,
        Effect::Mill { .. } => 18,
        Effect::Grant { keyword: Keyword::Unguardable, .. } => 19,
        Effect::Pay { .. } => 20,
        Effect::Discount { .. } => 21,
    }
}

/// In place of a verb, while an option is being picked.
const OPTION: u8 = 22;

/// The first seven moments, where `always` counts as `own_turn`, and whether it lends haste.
#[inline(always)]
fn moments(card: &Definition) -> u8 {
    let lends_haste = card.moments & Lends::keyword(Keyword::Haste).in_own_turn() != 0;
    card.moments as u8 & 0x7f | u8::from(card.has(Moment::Always)) << Moment::OwnTurn as u8 | u8::from(lends_haste) << 7
}

#[inline(always)]
fn describe(card: &Definition, cost: u32, power: u32, states: u8) -> [u8; CARD_BYTES] {
    let abilities = if card.moments == 0 { &[] } else { &card.card.abilities[..] };
    let first_verb = abilities.first().and_then(|ability| ability.effects.first()).map_or(0, verb);
    let (card_type, element) = (card.card_type as u8 + 1, card.element as u8 + 1);
    [card_type, element, byte(card.energy), byte(cost), byte(power / 100), states, moments(card), first_verb]
}

fn describe_unplayed(card: &Definition, cost: u32) -> [u8; CARD_BYTES] {
    describe(card, cost, card.power, u8::from(card.guard) << 2)
}

impl Duel {
    /// The card that a choice means, unless nobody knows it.
    #[inline]
    pub fn chosen_card(&self, spot: Spot) -> Option<&Definition> {
        if spot.zone == Zone::Deck {
            return Some(&self.definitions[usize::from(self.unseen_cards(spot.seat())[spot.at()].0)]);
        }
        Some(self.piece(spot)).filter(|piece| !piece.is(Marks::UNKNOWN)).map(|piece| self.definition(piece))
    }

    #[inline(always)]
    fn card_features(&self, standing: &Standing<'_>, seat: Seat, spot: Spot) -> [u8; CARD_BYTES] {
        const FACE_DOWN: u8 = 1 << 6;
        let Some(card) = self.chosen_card(spot) else { return [0, 0, 0, 0, 0, FACE_DOWN, 0, 0] };
        if spot.zone == Zone::Hand {
            return describe_unplayed(card, standing.cost(spot));
        }
        let piece = self.piece(spot);
        let states = [
            piece.is(Marks::SPUN),
            !standing.has(spot, Keyword::Haste),
            standing.has(spot, Keyword::Guard),
            piece.handle == self.attack.attacker || piece.handle == self.attack.target,
            self.unused_abilities(spot).next().is_some(),
            piece.is(Marks::DESTROYED),
            piece.is(Marks::FACE_DOWN),
            spot.seat() != seat,
        ];
        describe(
            card,
            card.cost,
            standing.power(spot),
            states.iter().rev().fold(0, |bits, &state| bits << 1 | u8::from(state)),
        )
    }

    fn side_features(&self, seat: Seat, is_open: bool) -> [u8; SIDE_BYTES] {
        let player = self.player(seat);
        let count = |zone| byte(player.count(zone));
        let face_down = player.zone(Zone::X).iter().filter(|piece| piece.is(Marks::FACE_DOWN)).count();
        let s_total = if is_open { byte(player.s_total) } else { 0 };
        let [hand, deck, x, graveyard, f] = [Zone::Hand, Zone::Deck, Zone::X, Zone::Graveyard, Zone::F].map(count);
        [hand, deck, x, byte(face_down), graveyard, f, s_total, player.mulligans]
    }

    fn general_features(&self, seat: Seat) -> [u8; GENERAL_BYTES] {
        let (verb, remaining, is_cost) = match self.phase {
            Phase::Confirm => (self.ability().1.effects.first().map_or(0, verb), 0, !self.ability().1.cost.is_empty()),
            Phase::Choose if self.is_picking_option() => (OPTION, 1, false),
            Phase::Choose => {
                let is_cost = usize::from(self.resolving.step) < self.ability().1.cost.len();
                (self.effect().map_or(0, verb), self.resolving.remaining, is_cost)
            }
            _ => (0, 0, false),
        };
        let is_own_turn = self.turn > 0 && self.turn_seat == seat;
        let (phase, turn) = (self.phase as u8, byte(self.turn));
        [phase, turn, is_own_turn.into(), self.ties, self.effects_used, verb, remaining, is_cost.into()]
    }
}

impl Features for Duel {
    const FEATURES_VERSION: u32 = 1;
    const FEATURE_COUNT: usize = GENERAL_BYTES + 2 * SIDE_BYTES + CARD_SLOTS * CARD_BYTES;
    const ACTION_COUNT: usize = id::CHOOSE + CHOICE_SLOTS;

    fn features(&self, seat: Seat, out: &mut [u8]) {
        let (rows, _) = out.as_chunks_mut::<CARD_BYTES>();
        let is_open = self.turn > 0;
        rows[0] = self.general_features(seat);
        rows[1] = self.side_features(seat, true);
        rows[2] = self.side_features(opponent(seat), is_open);

        let (standing, mut first) = (&self.standing(), 3);
        for (owner, zone, slots) in [
            (seat, Zone::Hand, HAND_SLOTS),
            (seat, Zone::F, F_SLOTS),
            (seat, Zone::S, S_SLOTS),
            (opponent(seat), Zone::F, F_SLOTS),
            (opponent(seat), Zone::S, S_SLOTS),
        ] {
            for (spot, _) in self.spots(owner, zone).take(if is_open || owner == seat { slots } else { 0 }) {
                rows[first + spot.at()] = self.card_features(standing, seat, spot);
            }
            first += slots;
        }
        if self.phase == Phase::Choose && self.actor == seat {
            let (mut slots, unseen) = (rows[first..].iter_mut(), LazyCell::new(|| self.unseen_cards(seat)));
            let features = |spot: Spot| match spot.zone {
                Zone::Deck => {
                    let card = &self.definitions[usize::from(unseen[spot.at()].0)];
                    describe_unplayed(card, card.cost)
                }
                _ => self.card_features(standing, seat, spot),
            };
            self.each_choice(|spot| slots.next().into_iter().for_each(|row| *row = features(spot)));
            if self.is_picking_option() {
                slots.zip(self.ability().1.outcomes()).for_each(|(row, option)| row[CARD_BYTES - 1] = verb(&option[0]));
            }
        }
    }

    fn action_id(&self, _: Seat, action: Action) -> usize {
        match action {
            Action::Decline => id::DECLINE,
            Action::EndTurn => id::END_TURN,
            Action::Accept => id::ACCEPT,
            Action::XSkill => id::X_SKILL,
            Action::Mulligan(again) => id::MULLIGAN + usize::from(again),
            Action::GoFirst(first) => id::GO_FIRST + usize::from(!first),
            Action::Throw(throw) => id::THROW + throw as usize,
            Action::Retreat(at) => id::RETREAT + slot(at, F_SLOTS),
            Action::Guard(at) => id::GUARD + slot(at, F_SLOTS),
            Action::Adjust(at) => id::ADJUST + slot(at, S_SLOTS),
            Action::Play { card, onto: None, .. } => id::PLAY + slot(card, HAND_SLOTS),
            Action::Play { card, .. } => id::RISE + slot(card, HAND_SLOTS),
            Action::Use { card, .. } => id::USE + field_slot(card),
            Action::Attack { attacker, target } => {
                id::ATTACK + slot(attacker, F_SLOTS) * FIELD_SLOTS + field_slot(target)
            }
            Action::Option(option) => id::CHOOSE + usize::from(option),
            Action::Choose(chosen) => {
                let (mut before, mut is_found) = (0, false);
                self.each_choice(|spot| {
                    is_found |= spot == chosen;
                    before += usize::from(!is_found);
                });
                id::CHOOSE + before.min(CHOICE_SLOTS - 1)
            }
        }
    }
}
