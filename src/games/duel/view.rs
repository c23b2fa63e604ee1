//! Who knows what.

use std::{fmt, sync::Arc};

use super::{Attack, Definition, Duel, Marks, Phase, Resolving, Spot, Standing, Throw, TurnPhase, action::bits};
use crate::{
    engine::{Game, Seat, Viewer},
    games::duel::cards::{
        Card,
        ability::{Ability, Keyword, Moment, Until, Zone},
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
    /// The abilities that will be resolved next, in order.
    pub waiting: Vec<ShownAbility>,
    /// The phase that goes on after them, unless that is the main phase.
    pub interrupted: Option<TurnPhase>,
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
    /// The sum of the changes that last while it stays, which are not among those.
    pub lasting_change: i32,
    /// In a hand, how much less than printed it costs.
    pub discount: u32,
    /// Its `main` abilities that have not been used this turn.
    pub usable_abilities: Vec<u32>,
    pub guard: bool,
    pub unguardable: bool,
    /// These two: only a standing ability makes it so.
    pub guard_is_lent: bool,
    pub unguardable_is_lent: bool,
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
    /// For as long as any other standing ability holds.
    Standing,
}

#[derive(Clone, PartialEq)]
pub struct ShownAbility {
    pub seat: Seat,
    pub card: Arc<Card>,
    pub handle: u32,
    pub index: usize,
    /// The handle of the fighter that set off an `other_summoned` ability.
    pub summoned: u32,
}

/// An ability that waits for an answer. `step` and `remaining` are 0 while it waits to be accepted.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub ability: ShownAbility,
    pub step: usize,
    pub remaining: u32,
    /// What the `for_each` of the step finds, or 1.
    pub times: u16,
}

impl Shown {
    /// A card that the viewer may not know.
    pub fn back(handle: u32) -> Self {
        Self { handle, face_down: true, ..Self::default() }
    }

    /// What it takes to play from the hand.
    pub fn cost(&self) -> u32 {
        self.card.as_ref().map_or(0, |card| card.cost().saturating_sub(self.discount))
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
            let times = duel.effect().map_or(1, |effect| duel.standing().times(duel.resolving.source, effect));
            Prompt { ability: duel.show_ability(&duel.resolving), step, remaining, times }
        };
        Self {
            viewer,
            phase: duel.phase,
            turn: duel.turn,
            turn_seat: (duel.turn > 0).then_some(duel.turn_seat),
            sides: [0, 1].map(|seat| SideView::of(duel, seat, viewer.is(seat))),
            attack: (duel.attack != Attack::default()).then_some(duel.attack),
            prompt: matches!(duel.phase, Phase::Confirm | Phase::Choose).then(prompt),
            waiting: duel.waiting.all().iter().map(|waiting| duel.show_ability(waiting)).collect(),
            interrupted: duel.interrupted,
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
        let held = copies.filter_map(|copies| Some((copies[0].card.as_ref()?, copies[0].cost())));
        let risers = held.filter(|(card, _)| !card.rising_from.is_empty());
        let rise =
            |card, cost, base: &Shown| Definition::new(card).rising_cost(cost, &Definition::new(base.card.as_ref()?));
        let pairs = risers.flat_map(|(card, cost)| self.f_zone.iter().map(move |base| (card, cost, base)));
        pairs.filter_map(|(card, cost, base)| Some((&**card, base.handle, rise(card, cost, base)?))).collect()
    }

    fn of(duel: &Duel, seat: Seat, own: bool) -> Self {
        let (player, standing) = (duel.player(seat), duel.standing());
        let zone = |zone| duel.spots(seat, zone).map(|(spot, _)| standing.show(spot)).collect();
        let revealed = duel.spots(seat, Zone::Hand).filter(|(_, piece)| piece.is(Marks::REVEALED));
        let unseen = |&(definition, copies): &(u16, u8)| {
            (duel.definitions[usize::from(definition)].card.clone(), u32::from(copies))
        };
        let chosen = |(spot, piece)| Shown {
            chosen: duel.phase == Phase::Choose && !duel.is_picking_option() && duel.is_chosen(piece),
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
        let is_lent = |keyword| !duel.has_own(piece, keyword) && self.is_lent(spot, keyword);
        let (guard_is_lent, unguardable_is_lent) = (is_lent(Keyword::Guard), is_lent(Keyword::Unguardable));
        Shown {
            card: Some(duel.definition(piece).card.clone()),
            handle: piece.handle,
            power: self.power(spot),
            power_changes: self.power_changes(spot),
            usable_abilities: duel.unused_abilities(spot).map(|(index, _)| index.into()).collect(),
            lasting_change: duel.lasting_change(spot),
            discount: self.discount(spot),
            guard: guard_is_lent || duel.has_own(piece, Keyword::Guard),
            unguardable: unguardable_is_lent || duel.has_own(piece, Keyword::Unguardable),
            guard_is_lent,
            unguardable_is_lent,
            face_down: piece.is(Marks::FACE_DOWN),
            spun: piece.is(Marks::SPUN),
            sick: piece.is(Marks::SICK),
            haste: is_lent(Keyword::Haste),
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
        for effect in bits(self.duel.piece(spot).changes).filter(|&at| self.duel.changes[at].until != Until::Leaves) {
            let change = self.duel.changes[effect];
            add(change.amount, Duration::Until(change.until, effect as u32 + 1), change.definition, change.seat.into());
        }
        self.each_lent_power(spot, |lent, amount| {
            let duration = if lent.when == Moment::OwnTurn { Duration::OwnTurn } else { Duration::Standing };
            add(amount, duration, lent.source.definition, lent.source.seat);
        });
        changes
    }
}

impl Duel {
    /// [`Standing::show`], for one card.
    pub(super) fn show(&self, spot: Spot) -> Shown {
        self.standing().show(spot)
    }

    pub(super) fn show_ability(&self, &Resolving { source, index, summoned, .. }: &Resolving) -> ShownAbility {
        let card = self.definitions[usize::from(source.definition)].card.clone();
        ShownAbility { seat: source.seat, card, handle: source.handle, index: index.into(), summoned }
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
