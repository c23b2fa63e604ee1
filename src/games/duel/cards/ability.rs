//! What cards do: the vocabulary of `abilities` in a card file.
//!
//! Each item gives its JSON form, its meaning and what is invalid. The rules take a card list's abilities as valid.

use super::{CardType, Element};

/// The most that a card's `energy` or `required_energy`, or a filter's bound on energy, may be.
pub const MAX_ENERGY: u32 = 100;
/// The most that a card's `power`, a filter's bound on it, or a change of it in either direction may be.
pub const MAX_POWER: u32 = 1_000_000;
/// The most abilities on one card.
pub const MAX_ABILITIES: usize = 4;
/// The most effects in one `do`, and in one `cost`.
pub const MAX_EFFECTS: usize = 6;
/// The most cards that an effect may count. The least is 1.
pub const MAX_COUNT: u8 = 10;
/// The highest bound of a condition.
pub const MAX_CONDITION_COUNT: u32 = 200;

/// `{"when": "summoned", "optional": true, "if": CONDITION, "cost": [EFFECT], "do": [EFFECT]}`
///
/// Only `when` and `do` must be present.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ability {
    pub when: Moment,
    /// The owner is asked first. An ability with a cost is always asked for, and `main` and `x_skill` are the
    /// owner's choice anyway.
    pub optional: bool,
    /// `if`. Unless it holds when the moment comes, the ability is passed over.
    pub condition: Option<Condition>,
    /// Done before `effects`. Unless each can be done in full, the ability is passed over.
    ///
    /// Valid here, each verb at most once: `flip`; `discard` and `damage` on the `own` side; and `spin`, `destroy`,
    /// `return` and `retreat` on `"this"` or on a count of `own` cards. In a cost, every `side` defaults to `own`.
    pub cost: Vec<Effect>,
    /// `do`: one or more, done in order, each as far as it can be.
    pub effects: Vec<Effect>,
}

impl Ability {
    /// Whether its owner is asked when its moment comes.
    pub fn asks(&self) -> bool {
        self.optional || !self.cost.is_empty()
    }

    /// Its cost, followed by what it does.
    pub fn steps(&self) -> impl Iterator<Item = &Effect> {
        self.cost.iter().chain(&self.effects)
    }
}

/// `when`. A fighter's abilities work in the F zone; those of other cards in the S zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// `summoned`: this fighter came from the hand, by rising too.
    Summoned,
    /// `activated`: this tactics card was played, after any adjustment.
    Activated,
    /// `attack`: this fighter attacks, before any guard.
    Attack,
    /// `battle`: this fighter's power is about to be compared with another's, whichever of them attacked.
    Battle,
    /// `main`: the owner may use it once a turn, in the main phase.
    Main,
    /// `own_turn`: holds throughout the owner's turn, while its condition does.
    ///
    /// It cannot be optional or have a cost. Its effects are `power` without `until` (read as [`Until::Turn`]) and
    /// `grant` of `haste`, on `"this"` or with `"count": "all"`.
    OwnTurn,
    /// `x_skill`: the owner may use it in the X phase. Its cost must have a `flip`, and a card has at most one.
    XSkill,
}

impl Moment {
    /// Whether a card of this type may have an ability at this moment.
    pub fn suits(self, card_type: CardType) -> bool {
        match self {
            Self::Summoned | Self::Attack | Self::Battle => card_type == CardType::Fighter,
            Self::Activated => card_type == CardType::Tactics,
            Self::XSkill => card_type == CardType::FirstEnergy,
            Self::Main | Self::OwnTurn => true,
        }
    }
}

/// A filter's keys with `at_least`, `at_most` or both: `{"zone": "x", "at_least": 3}`.
///
/// It holds if the number of matching cards is within the bounds; with neither, `at_least` is 1. `side` defaults to
/// `own`. In the zones `hand`, `deck` and `x`, which hide cards, the filter may have only `side` and `zone`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub filter: Filter,
    pub count: Bounds,
}

/// An object with exactly one verb as a key, and that verb's other keys beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// `{"draw": 1}`. `side` is `own` (the default) or `opponent`. Whoever must draw from an empty deck loses.
    Draw { side: Side, count: u8 },
    /// `{"discard": 1}`: from hand to graveyard, chosen by the hand's owner. `side` is `own` (the default) or
    /// `opponent`.
    Discard { side: Side, count: u8 },
    /// `{"damage": 1}`: from the top of the deck to the X zone, face down. `side` is `opponent` (the default) or
    /// `own`.
    Damage { side: Side, count: u8 },
    /// `{"heal": 1}`: X cards of your choice go to your graveyard.
    Heal { count: u8 },
    /// `{"flip": 2}`: your oldest face-down X cards turn face up. Valid only in a cost.
    Flip { count: u8 },
    /// `{"recover": {"type": "fighter", "count": 2}}`, or `{"recover": 1}` for any card: from your graveyard to your
    /// hand. `count` is 1 by default. The filter's side and zone are `own` and `graveyard`, and can be no other.
    Recover { count: u8, filter: Filter },
    /// `{"search": {"tag": "竜"}}`, or `{"search": 1}` for any card: up to `count` cards, shown to all, from your deck
    /// to your hand. `count` is 1 by default. The filter's side and zone are `own` and `deck`, and can be no other.
    Search { count: u8, filter: Filter },
    /// `{"power": -1000, "until": "turn", "target": TARGET}`, in zone `f`. The amount is not 0. `until` is `turn` by
    /// default, and `target` is `"this"`, which is valid only on a fighter.
    Power { amount: i32, until: Until, target: Target },
    /// `{"grant": "guard", "target": TARGET}`, in zone `f`. `target` is `"this"` by default, which is valid only on a
    /// fighter.
    Grant { keyword: Keyword, target: Target },
    /// `{"spin": TARGET}`, in zone `f` or `s`.
    Spin(Target),
    /// `{"respin": TARGET}`, in zone `f` or `s`. `respun` is another spelling.
    Respin(Target),
    /// `{"destroy": TARGET}`: from zone `f` or `s` straight to its owner's graveyard. Never a first energy, on which
    /// `"this"` is invalid.
    Destroy(Target),
    /// `{"return": TARGET}`: from zone `f` or `s` to its owner's hand. Never a first energy, on which `"this"` is
    /// invalid.
    Return(Target),
    /// `{"retreat": TARGET}`: from zone `f` to its owner's S zone, if it fits. `"this"` is valid only on a fighter.
    Retreat(Target),
}

impl Effect {
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Power { target, .. }
            | Self::Grant { target, .. }
            | Self::Spin(target)
            | Self::Respin(target)
            | Self::Destroy(target)
            | Self::Return(target)
            | Self::Retreat(target) => Some(target),
            _ => None,
        }
    }

    /// How many cards it acts on; `None` for all that match.
    pub fn count(&self) -> Option<u8> {
        match (self, self.target()) {
            (
                Self::Draw { count, .. }
                | Self::Discard { count, .. }
                | Self::Damage { count, .. }
                | Self::Heal { count }
                | Self::Flip { count }
                | Self::Recover { count, .. }
                | Self::Search { count, .. },
                _,
            )
            | (_, Some(Target::Chosen { count, .. })) => Some(*count),
            (_, Some(Target::All(_))) => None,
            _ => Some(1),
        }
    }
}

/// How long a change of power lasts, unless the fighter leaves the F zone sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Until {
    /// `battle`: to the end of this attack. Valid only at `attack` and `battle`.
    Battle,
    /// `turn`: to the end of this turn.
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyword {
    /// `guard`: it can guard for as long as it stays in the F zone.
    Guard,
    /// `haste`: it is free of sickness.
    Haste,
}

/// The cards on the table that an effect acts on. Those that it would not change are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// `"this"`: the card that has the ability.
    This,
    /// `"foe"`: the F fighter that this one is battling. Valid only at `battle`.
    Foe,
    /// A filter's keys with `count`, which is 1 by default: `{"side": "opponent", "power": {"at_most": 3000}}`.
    /// The ability's owner chooses, one card at a time.
    Chosen { count: u8, filter: Filter },
    /// A filter's keys with `"count": "all"`.
    All(Filter),
}

/// Which cards are meant. A card matches if it meets every key that is present.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    /// `any` by default, unless stated otherwise where the filter is used.
    pub side: Side,
    /// `f` by default.
    pub zone: Zone,
    /// `type`: `fighter`, `tactics` or `first_energy`, or any spelling of `card_type`.
    pub card_type: Option<CardType>,
    /// The card's own element: FENE matches only FENE.
    pub element: Option<Element>,
    /// One of the card's `tags`.
    pub tag: Option<String>,
    pub class: Option<String>,
    /// Current power; in an `own_turn` ability, printed power.
    pub power: Bounds,
    pub energy: Bounds,
    /// `"other": true` leaves out the card that has the ability.
    pub other: bool,
}

/// `own`, `opponent` or `any`, as the ability's owner sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    Own,
    Opponent,
    #[default]
    Any,
}

/// `graveyard`, `x`, `s`, `f`, `hand` or `deck`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Zone {
    Graveyard,
    X,
    S,
    #[default]
    F,
    Hand,
    Deck,
}

/// `{"at_least": 2, "at_most": 4}` with either or both, or a bare number for exactly that. Invalid if `at_least` is
/// above `at_most`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub at_least: Option<u32>,
    pub at_most: Option<u32>,
}

impl Bounds {
    pub fn contains(self, value: u32) -> bool {
        self.at_least.is_none_or(|least| value >= least) && self.at_most.is_none_or(|most| value <= most)
    }
}

/// For tests of the rules: valid abilities, as a card file spells them, with commas between.
#[cfg(test)]
pub fn parse(card_type: CardType, abilities: &str) -> Vec<Ability> {
    let json = format!("{{id: 'x', pictures_path: 'x', card_type: '{}', abilities: [{abilities}]}}", card_type.word());
    let (card, mistakes) = super::card_file::read_card(&super::json::parse(&json).unwrap());
    assert_eq!(mistakes.iter().map(|mistake| &mistake.message).next(), None, "in {abilities}");
    card.abilities
}
