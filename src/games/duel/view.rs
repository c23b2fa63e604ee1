//! Who knows what.

use std::{fmt, sync::Arc};

use super::{Attack, Definition, Duel, Marks, Phase, Spot, Standing, Throw, action::bits};
use crate::{
    engine::{Game, Seat, Viewer},
    games::duel::cards::{
        Card,
        ability::{Ability, Effect, Until, Zone},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub phase: Phase,
    pub turn: u32,
    pub turn_seat: Option<Seat>,
    pub sides: [SideView; 2],
    pub attack: Option<Attack>,
    pub prompt: Option<Prompt>,
    pub ties: u32,
    pub last_handle: u32,
    pub effects_used: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SideView {
    /// Empty except for the viewer's own side, as `unseen` and `thrown` are.
    pub hand: Vec<Shown>,
    pub revealed_hand: Vec<Shown>,
    pub hand_count: usize,
    pub deck_count: usize,
    pub f_zone: Vec<Shown>,
    pub s_zone: Vec<Shown>,
    pub x_zone: Vec<Shown>,
    pub graveyard: Vec<Shown>,
    /// The cards of the deck and the unknown X cards, with their copies, in order of id.
    pub unseen: Vec<(Arc<Card>, u32)>,
    pub mulligans: u32,
    pub thrown: Option<Throw>,
    pub to_act: bool,
    pub lost: bool,
}

/// A card as a viewer sees it.
#[derive(Clone, Default, PartialEq)]
pub struct Shown {
    /// `None` if the viewer may not know it.
    pub card: Option<Arc<Card>>,
    pub handle: u32,
    pub power: u32,
    pub power_changes: Vec<PowerChange>,
    /// Its `main` abilities that have not been used this turn.
    pub usable_abilities: Vec<u32>,
    pub guard: bool,
    pub face_down: bool,
    pub spun: bool,
    pub sick: bool,
    /// Sick, but free to attack.
    pub haste: bool,
    pub destroyed: bool,
    /// Already chosen for the effect that is being resolved.
    pub chosen: bool,
}

#[derive(Clone, PartialEq)]
pub struct PowerChange {
    pub amount: i32,
    pub duration: Duration,
    pub source: Arc<Card>,
    pub source_seat: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    /// Made by this effect of the turn, counted from 1.
    Until(Until, u32),
    OwnTurn,
}

#[derive(Clone, PartialEq)]
pub struct ShownAbility {
    pub seat: Seat,
    pub card: Arc<Card>,
    pub handle: u32,
    pub index: usize,
}

/// An ability that waits for an answer. `step` and `remaining` are 0 while it waits to be accepted.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub ability: ShownAbility,
    pub step: usize,
    pub remaining: u32,
}

impl Shown {
    /// A card that the viewer may not know.
    pub fn back(handle: u32) -> Self {
        Self { handle, face_down: true, ..Self::default() }
    }

    pub fn printed(card: &Arc<Card>, handle: u32) -> Self {
        Self { card: Some(card.clone()), handle, power: card.power(), guard: card.can_guard(), ..Self::default() }
    }
}

impl ShownAbility {
    pub fn ability(&self) -> Option<&Ability> {
        self.card.abilities.get(self.index)
    }
}

impl View {
    pub(super) fn of(duel: &Duel, viewer: Viewer) -> Self {
        let prompt = || {
            let (step, remaining) = (duel.resolving.step.into(), duel.resolving.remaining.into());
            Prompt { ability: duel.show_ability(), step, remaining }
        };
        Self {
            viewer,
            phase: duel.phase,
            turn: duel.turn,
            turn_seat: (duel.turn > 0).then_some(duel.turn_seat),
            sides: [0, 1].map(|seat| SideView::of(duel, seat, viewer.is(seat))),
            attack: (duel.attack != Attack::default()).then_some(duel.attack),
            prompt: matches!(duel.phase, Phase::Confirm | Phase::Choose).then(prompt),
            ties: duel.ties.into(),
            last_handle: duel.last_handle,
            effects_used: duel.effects_used.into(),
        }
    }
}

impl SideView {
    /// Each card of the hand that could rise, with the handle of the fighter to rise from and the cost.
    pub fn rises(&self) -> Vec<(&Card, u32, u32)> {
        let copies = self.hand.chunk_by(|one, next| one.card == next.card);
        let risers = copies.filter_map(|copies| copies[0].card.as_ref()).filter(|card| !card.rising_from.is_empty());
        let rise = |card, base: &Shown| Definition::new(card).rising_cost(&Definition::new(base.card.as_ref()?));
        let pairs = risers.flat_map(|card| self.f_zone.iter().map(move |base| (card, base)));
        pairs.filter_map(|(card, base)| Some((&**card, base.handle, rise(card, base)?))).collect()
    }

    fn of(duel: &Duel, seat: Seat, own: bool) -> Self {
        let (player, standing) = (duel.player(seat), duel.standing());
        let zone = |zone| duel.spots(seat, zone).map(|(spot, _)| standing.show(spot)).collect();
        let revealed = duel.spots(seat, Zone::Hand).filter(|(_, piece)| piece.is(Marks::REVEALED));
        let unseen = |&(definition, copies): &(u16, u8)| {
            (duel.definitions[usize::from(definition)].card.clone(), u32::from(copies))
        };
        let chosen = |(spot, piece)| Shown {
            chosen: duel.phase == Phase::Choose && duel.is_chosen(piece),
            ..standing.show(spot)
        };
        let first_energy_is_hidden = duel.turn == 0 && !own;
        Self {
            hand: if own { zone(Zone::Hand) } else { Vec::new() },
            revealed_hand: revealed.map(|(spot, _)| standing.show(spot)).collect(),
            hand_count: player.count(Zone::Hand),
            deck_count: player.count(Zone::Deck),
            f_zone: duel.spots(seat, Zone::F).map(chosen).collect(),
            s_zone: if first_energy_is_hidden {
                player.zone(Zone::S).iter().map(|piece| Shown::back(piece.handle)).collect()
            } else {
                zone(Zone::S)
            },
            x_zone: zone(Zone::X),
            graveyard: zone(Zone::Graveyard),
            unseen: if own { duel.unseen_cards(seat).iter().map(unseen).collect() } else { Vec::new() },
            mulligans: player.mulligans.into(),
            thrown: player.thrown.filter(|_| own),
            to_act: duel.to_act().contains(seat),
            lost: duel.is_over() && duel.actor == seat,
        }
    }
}

impl Standing<'_> {
    /// A card as its owner sees it. An X card that came from the deck is known to nobody.
    fn show(&self, spot: Spot) -> Shown {
        let (duel, piece) = (self.duel, self.duel.piece(spot));
        if piece.is(Marks::UNKNOWN) {
            return Shown::back(piece.handle);
        }
        Shown {
            card: Some(duel.definition(piece).card.clone()),
            handle: piece.handle,
            power: self.power(spot),
            power_changes: self.power_changes(spot),
            usable_abilities: duel.unused_abilities(spot).map(|(index, _)| index.into()).collect(),
            guard: duel.has_guard(piece),
            face_down: piece.is(Marks::FACE_DOWN),
            spun: piece.is(Marks::SPUN),
            sick: piece.is(Marks::SICK),
            haste: piece.is(Marks::SICK) && self.has_haste(spot),
            destroyed: piece.is(Marks::DESTROYED),
            chosen: false,
        }
    }

    fn power_changes(&self, spot: Spot) -> Vec<PowerChange> {
        let mut changes = Vec::new();
        let mut add = |amount, duration, definition: u16, source_seat| {
            let source = self.duel.definitions[usize::from(definition)].card.clone();
            changes.push(PowerChange { amount, duration, source, source_seat });
        };
        for effect in bits(self.duel.piece(spot).changes) {
            let change = self.duel.changes[effect];
            add(change.amount, Duration::Until(change.until, effect as u32 + 1), change.definition, change.seat.into());
        }
        self.each_effect(spot, |source, effect| {
            if let Effect::Power { amount, .. } = *effect {
                add(amount, Duration::OwnTurn, source.definition, source.seat);
            }
        });
        changes
    }
}

impl Duel {
    /// [`Standing::show`], for one card.
    pub(super) fn show(&self, spot: Spot) -> Shown {
        self.standing().show(spot)
    }

    pub(super) fn show_ability(&self) -> ShownAbility {
        let source = self.resolving.source;
        let card = self.definitions[usize::from(source.definition)].card.clone();
        ShownAbility { seat: source.seat, card, handle: source.handle, index: self.resolving.index.into() }
    }
}

// These name a card by its id, so that a transcript or a failed test can be read.

impl fmt::Debug for Shown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}#{}", self.card.as_ref().map_or("?", |card| &card.id), self.handle)?;
        let states = [(self.face_down, "face-down"), (self.spun, "spun"), (self.sick, "sick"), (self.guard, "guard")];
        states.iter().filter(|(holds, _)| *holds).try_for_each(|(_, state)| write!(formatter, " {state}"))?;
        self.power_changes.iter().try_for_each(|change| write!(formatter, " {:+}", change.amount))
    }
}

impl fmt::Debug for ShownAbility {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}#{} ability {}", self.card.id, self.handle, self.index)
    }
}
