//! A position as one seat knows it: the cards that matter, each in its role, and facts about the table.

use std::{cmp::Ordering, ops::Range};

use crate::{
    engine::Seat,
    games::duel::{
        Duel, FATAL_DAMAGE, Marks, Phase, S_LIMIT, Standing,
        cards::{
            CardType, Element,
            ability::{Keyword, Moment, Zone},
        },
        opponent,
    },
};

#[derive(Clone, Copy)]
pub enum Role {
    /// In the hand, and it can be paid for in this turn.
    Playable,
    /// In the hand, and it can be paid for once the S zone is respun.
    Affordable,
    OutOfReach,
    OwnFighter,
    OtherFighter,
    OwnEnergy,
    OtherEnergy,
}

pub const ROLES: usize = Role::OtherEnergy as usize + 1;

/// Something about one side that has a level, such as its damage. It has a row of weights for each level, for the
/// seat's own side and for the other.
#[derive(Clone, Copy)]
struct Fact {
    first: usize,
    levels: usize,
    /// 2, or 4 if the rows also differ by whose turn it is.
    copies: usize,
}

impl Fact {
    const fn then(self, levels: usize, copies: usize) -> Self {
        Self { first: self.first + self.levels * self.copies, levels, copies }
    }
}

/// For each fighter: its state, and how it compares with the other side's. Its levels alone have no order.
const STANCE: Fact = Fact { first: 0, levels: 72, copies: 4 };
const POWER: Fact = STANCE.then(21, 2);
const GUARD_POWER: Fact = POWER.then(21, 2);
const STAGE: Fact = GUARD_POWER.then(3, 2);
const TURN: Fact = STAGE.then(4, 2);
const RESPUN: Fact = TURN.then(11, 2);
const UNUSED_ABILITIES: Fact = RESPUN.then(3, 2);
const DAMAGE: Fact = UNUSED_ABILITIES.then(6, 4);
const FACE_DOWN: Fact = DAMAGE.then(5, 2);
const HAND: Fact = FACE_DOWN.then(10, 2);
const DECK: Fact = HAND.then(12, 2);
const ENERGY: Fact = DECK.then(11, 4);
const EXPOSED_ENERGY: Fact = ENERGY.then(8, 2);
const FIGHTERS: Fact = EXPOSED_ENERGY.then(8, 2);
const FALLEN: Fact = FIGHTERS.then(3, 2);
/// How near its next attacks come to ending the game, past the guards that are ready.
const THREAT: Fact = FALLEN.then(9, 4);
/// The same, if every fighter on the table were ready.
const LATER_THREAT: Fact = THREAT.then(9, 4);
const SHORTFALL: Fact = LATER_THREAT.then(7, 2);
const BEST_SUMMONS: Fact = SHORTFALL.then(11, 4);
const SUMMONSES: Fact = BEST_SUMMONS.then(4, 4);
const RISERS: Fact = SUMMONSES.then(3, 2);
pub const ROWS: usize = RISERS.then(0, 0).first;

/// The runs of rows that stand for rising levels of one thing.
pub fn scales() -> impl Iterator<Item = Range<usize>> {
    let ordered = [
        POWER,
        GUARD_POWER,
        STAGE,
        TURN,
        RESPUN,
        UNUSED_ABILITIES,
        DAMAGE,
        FACE_DOWN,
        HAND,
        DECK,
        ENERGY,
        EXPOSED_ENERGY,
        FIGHTERS,
        FALLEN,
        THREAT,
        LATER_THREAT,
        SHORTFALL,
        BEST_SUMMONS,
        SUMMONSES,
        RISERS,
    ];
    ordered.into_iter().flat_map(|Fact { first, levels, copies }| {
        (0..copies).map(move |copy| first + copy * levels..first + (copy + 1) * levels)
    })
}

#[derive(Clone, Default)]
pub struct Inputs {
    pub rows: Vec<u16>,
    /// Places in the game's definitions.
    pub cards: Vec<(u16, Role)>,
    fighters: [Vec<Fighter>; 2],
}

#[derive(Clone, Copy)]
struct Fighter {
    power: u32,
    is_spun: bool,
    can_attack: bool,
    guards: bool,
    is_unguardable: bool,
}

/// What one side's fighters put in the other's way.
#[derive(Default)]
struct Defence {
    strongest: Option<u32>,
    strongest_ready_guard: Option<u32>,
    guards: usize,
    ready_guards: usize,
}

impl Defence {
    fn of(fighters: &[Fighter]) -> Self {
        let mut defence = Self::default();
        for fighter in fighters {
            let is_ready = fighter.guards & !fighter.is_spun;
            defence.strongest = defence.strongest.max(Some(fighter.power));
            defence.strongest_ready_guard = defence.strongest_ready_guard.max(is_ready.then_some(fighter.power));
            defence.guards += usize::from(fighter.guards);
            defence.ready_guards += usize::from(is_ready);
        }
        defence
    }
}

impl Inputs {
    pub fn of(duel: &Duel, viewer: Seat) -> Self {
        let mut inputs = Self { rows: Vec::with_capacity(64), cards: Vec::with_capacity(32), ..Self::default() };
        inputs.read(duel, viewer);
        inputs
    }

    /// For a position in which no attack or ability is under way. It reads nothing that `viewer` cannot see.
    pub fn read(&mut self, duel: &Duel, viewer: Seat) {
        self.rows.clear();
        self.cards.clear();
        let standing = duel.standing();
        for (seat, fighters) in self.fighters.iter_mut().enumerate() {
            fighters.clear();
            fighters.extend(duel.spots(seat, Zone::F).map(|(spot, piece)| Fighter {
                power: standing.power(spot),
                is_spun: piece.is(Marks::SPUN),
                can_attack: seat == duel.turn_seat() && standing.can_attack(spot),
                guards: standing.has(spot, Keyword::Guard),
                is_unguardable: standing.has(spot, Keyword::Unguardable),
            }));
        }
        for seat in [viewer, opponent(viewer)] {
            let (is_own, has_turn) = (seat == viewer, seat == duel.turn_seat());
            let mut side = Side { duel, seat, is_own, has_turn, rows: &mut self.rows, cards: &mut self.cards };
            let defence = Defence::of(&self.fighters[opponent(seat)]);
            side.counts();
            side.fighters(&self.fighters[seat], &defence);
            let purse = side.energy(&defence);
            if is_own {
                side.hand(&standing, &purse);
            }
        }
    }
}

/// By element, the energy of all S cards and of the respun ones.
#[derive(Default)]
struct Purse([[u32; 2]; Element::Fene as usize + 1]);

impl Purse {
    fn for_element(&self, element: Element) -> [u32; 2] {
        let (own, any) = (self.0[element as usize], self.0[Element::Fene as usize]);
        if element == Element::Fene { any } else { [own[0] + any[0], own[1] + any[1]] }
    }
}

struct Side<'a> {
    duel: &'a Duel,
    seat: Seat,
    is_own: bool,
    has_turn: bool,
    rows: &'a mut Vec<u16>,
    cards: &'a mut Vec<(u16, Role)>,
}

impl Side<'_> {
    #[inline]
    fn note(&mut self, fact: Fact, level: usize) {
        let copy = (usize::from(self.is_own) + 2 * usize::from(self.has_turn)) % fact.copies;
        self.rows.push((fact.first + copy * fact.levels + level.min(fact.levels - 1)) as u16);
    }

    fn counts(&mut self) {
        let (duel, player) = (self.duel, self.duel.player(self.seat));
        self.note(DAMAGE, player.count(Zone::X));
        self.note(FACE_DOWN, player.zone(Zone::X).iter().filter(|piece| piece.is(Marks::FACE_DOWN)).count());
        self.note(HAND, player.count(Zone::Hand));
        let deck = player.count(Zone::Deck);
        self.note(DECK, deck.min(6 + deck / 4));
        self.note(
            FALLEN,
            player.zone(Zone::Graveyard).iter().filter(|piece| duel.definition(piece).is_fighter()).count(),
        );
        if self.has_turn {
            self.note(STAGE, usize::from(duel.phase() != Phase::Retreat) + usize::from(duel.phase() == Phase::Main));
            self.note(TURN, (duel.turn() as usize).saturating_sub(1));
            let mut unused = 0;
            duel.each_with_ability(self.seat, Moment::Main, |spot| unused += duel.unused_abilities(spot).count());
            self.note(UNUSED_ABILITIES, unused);
        }
    }

    fn fighters(&mut self, fighters: &[Fighter], defence: &Defence) {
        let role = if self.is_own { Role::OwnFighter } else { Role::OtherFighter };
        self.cards.extend(self.duel.player(self.seat).zone(Zone::F).iter().map(|piece| (piece.definition, role)));
        let (mut attackers, mut unguardable) = (0, 0);
        for fighter in fighters {
            let rank = |other: u32| match fighter.power.cmp(&other) {
                Ordering::Greater => 0,
                Ordering::Equal => 1,
                Ordering::Less => 2,
            };
            let state = usize::from(!fighter.can_attack) + usize::from(fighter.is_spun);
            let against_guard = defence.strongest_ready_guard.filter(|_| !fighter.is_unguardable).map_or(3, rank);
            let stance = ((2 * state + usize::from(fighter.guards)) * 4 + against_guard) * 3;
            self.note(STANCE, stance + defence.strongest.map_or(0, rank));
            self.note(if fighter.guards { GUARD_POWER } else { POWER }, fighter.power as usize / 500);
            let attacks_next = fighter.can_attack | !self.has_turn;
            attackers += usize::from(attacks_next);
            unguardable += usize::from(attacks_next & fighter.is_unguardable);
        }
        let damage = self.duel.player(opponent(self.seat)).count(Zone::X).min(FATAL_DAMAGE);
        self.note(FIGHTERS, fighters.len());
        self.note(THREAT, damage + attackers.saturating_sub(defence.ready_guards).max(unguardable));
        self.note(LATER_THREAT, damage + fighters.len().saturating_sub(defence.guards));
    }

    fn energy(&mut self, defence: &Defence) -> Purse {
        let role = if self.is_own { Role::OwnEnergy } else { Role::OtherEnergy };
        let (player, mut purse, mut exposed) = (self.duel.player(self.seat), Purse::default(), 0);
        for piece in player.zone(Zone::S) {
            let card = self.duel.definition(piece);
            let [all, respun] = &mut purse.0[card.element as usize];
            *all += card.energy;
            *respun += card.energy * u32::from(!piece.is(Marks::SPUN));
            let is_exposed = (card.card_type != CardType::FirstEnergy) & (defence.strongest >= Some(card.power));
            exposed += card.energy * u32::from(is_exposed);
            self.cards.push((piece.definition, role));
        }
        self.note(ENERGY, player.s_total as usize);
        self.note(EXPOSED_ENERGY, exposed as usize);
        if self.has_turn {
            self.note(RESPUN, purse.0.iter().map(|[_, respun]| *respun as usize).sum());
        }
        purse
    }

    fn hand(&mut self, standing: &Standing, purse: &Purse) {
        let (duel, player) = (self.duel, self.duel.player(self.seat));
        let (mut best, mut summonses, mut risers) = (0, 0, 0);
        for (spot, piece) in duel.spots(self.seat, Zone::Hand) {
            let (card, mut cost) = (duel.definition(piece), standing.cost(spot));
            if card.rises {
                let rising = player.zone(Zone::F).iter().find_map(|base| card.rising_cost(cost, duel.definition(base)));
                risers += usize::from(rising.is_some());
                cost = rising.unwrap_or(cost);
            }
            let [all, respun] = purse.for_element(card.element);
            let role = if cost > all || !card.is_fighter() && player.s_total + card.energy > S_LIMIT {
                self.note(SHORTFALL, cost.saturating_sub(all) as usize);
                Role::OutOfReach
            } else if self.has_turn && cost <= respun {
                Role::Playable
            } else {
                Role::Affordable
            };
            if card.is_fighter() && cost <= if self.has_turn { respun } else { all } {
                (best, summonses) = (best.max(card.power), summonses + 1);
            }
            self.cards.push((piece.definition, role));
        }
        self.note(BEST_SUMMONS, best.div_ceil(1000) as usize);
        self.note(SUMMONSES, summonses);
        self.note(RISERS, risers);
    }
}
