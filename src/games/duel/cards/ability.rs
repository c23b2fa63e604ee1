//! What cards do: the vocabulary of `abilities` in a card file.
//!
//! Each item gives its JSON form, its meaning and what is invalid. The rules take a card list's abilities as valid.

use std::ops::Range;

use super::CardType;
pub use super::filter::{Bounds, Condition, Filter, Side, Tally, Zone};

/// The most that a card's `energy` or `required_energy`, or a filter's bound on energy, may be.
pub const MAX_ENERGY: u32 = 100;
/// The most that a card's `power`, a filter's bound on it, or a change of it in either direction may be.
pub const MAX_POWER: u32 = 1_000_000;
/// The most abilities on one card.
pub const MAX_ABILITIES: usize = 4;
/// The most effects in one `do`, in one `cost`, and in all the options of one `one_of`.
pub const MAX_EFFECTS: usize = 6;
/// The most options in a `one_of`. The least is 2.
pub const MAX_OPTIONS: usize = 3;
/// The most parts of an `and` or an `or`. The least is 2.
pub const MAX_PARTS: usize = 4;
/// The most cards that an effect may count. The least is 1.
pub const MAX_COUNT: u8 = 10;
/// The highest bound of a condition.
pub const MAX_CONDITION_COUNT: u32 = 200;

/// `{"when": "summoned", "optional": true, "if": CONDITION, "cost": [EFFECT], "do": [EFFECT]}`
///
/// Only `when`, and `do` or `one_of`, must be present.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ability {
    pub when: Moment,
    /// `card`: the fighters whose summons it answers, in zone `f`. `side` is `own` by default. Present at
    /// `other_summoned`, and at no other moment.
    pub newcomer: Option<Filter>,
    /// The owner is asked first. An ability with a cost is always asked for, and `main` and `x_skill` are the
    /// owner's choice anyway.
    pub optional: bool,
    /// `if`. Unless it holds when the moment comes, the ability is passed over.
    pub condition: Option<Condition>,
    /// Done before `effects`. Unless each can be done in full, the ability is passed over.
    ///
    /// Valid here, each verb at most once: `flip` and `pay`; `discard`, `damage` and `mill` on the `own` side; and
    /// `spin`, `destroy`, `return` and `retreat` on `"this"` or on a count of `own` cards. In a cost, every `side`
    /// defaults to `own`.
    pub cost: Vec<Effect>,
    /// `do`: one or more, done in order, each as far as it can be. With `one_of`, the options one after the other.
    pub effects: Vec<Effect>,
    /// `"one_of": [[EFFECT], [EFFECT]]` in place of `do`: how many of `effects` each option has. The owner picks one
    /// when the cost has been paid.
    pub options: Vec<u8>,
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

    /// For each option, its places among the steps.
    pub fn option_steps(&self) -> impl Iterator<Item = Range<usize>> {
        self.options.iter().scan(self.cost.len(), |end, &size| {
            *end += usize::from(size);
            Some(*end - usize::from(size)..*end)
        })
    }

    /// What it may do: each option, or else its `do`.
    pub fn outcomes(&self) -> impl Iterator<Item = &[Effect]> {
        let options = self.option_steps().map(|steps| &self.effects[steps.start - self.cost.len()..][..steps.len()]);
        options.chain(self.options.is_empty().then_some(&self.effects[..]))
    }

    /// How many steps are done before the end, or before an option must be picked.
    pub fn common_steps(&self) -> usize {
        self.cost.len() + if self.options.is_empty() { self.effects.len() } else { 0 }
    }

    /// The most steps that one use of it takes.
    pub fn most_steps(&self) -> usize {
        self.common_steps() + usize::from(self.options.iter().copied().max().unwrap_or(0))
    }

    /// Every filter in it, but for the parts of one.
    pub fn filters(&self) -> impl Iterator<Item = &Filter> {
        let tallies = self.condition.iter().flat_map(|condition| &condition.tallies).map(|tally| &tally.filter);
        let effects = self.steps().flat_map(|effect| effect.filter().into_iter().chain(effect.for_each()));
        self.newcomer.iter().chain(tallies).chain(effects)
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
    OwnTurn,
    /// `x_skill`: the owner may use it in the X phase. Its cost must have a `flip`, and a card has at most one.
    XSkill,
    /// `guard`: this fighter has guarded.
    Guard,
    /// `destroyed`: this card lost a battle in the F zone, or `destroy` took it from the zone where it works.
    /// `"this"` is valid only for `return`.
    Destroyed,
    /// `other_summoned`: another fighter that matches `card` came from a hand.
    OtherSummoned,
    /// `turn_start`: the owner has drawn and respun.
    TurnStart,
    /// `turn_end`: the owner has ended the turn.
    TurnEnd,
    /// `always`: holds in both players' turns.
    Always,
    /// `opponent_turn`: holds throughout the opponent's turn.
    OpponentTurn,
    /// `in_hand`: holds while this card is in the hand. Its one verb is `discount`.
    InHand,
}

impl Moment {
    /// Whether a card of this type may have an ability at this moment.
    pub fn suits(self, card_type: CardType) -> bool {
        match self {
            Self::Summoned | Self::Attack | Self::Battle | Self::Guard => card_type == CardType::Fighter,
            Self::Destroyed | Self::InHand => card_type != CardType::FirstEnergy,
            Self::Activated => card_type == CardType::Tactics,
            Self::XSkill => card_type == CardType::FirstEnergy,
            Self::Main | Self::OtherSummoned | Self::TurnStart | Self::TurnEnd => true,
            Self::OwnTurn | Self::Always | Self::OpponentTurn => true,
        }
    }

    /// A standing ability never begins: it holds while its condition does.
    ///
    /// It has no cost, no option and at most one `for_each`, and cannot be optional. On the table its effects are
    /// `power` without `until` (read as [`Until::Turn`]) and `grant`, on `"this"` or with `"count": "all"`.
    pub fn is_standing(self) -> bool {
        matches!(self, Self::OwnTurn | Self::Always | Self::OpponentTurn | Self::InHand)
    }

    /// Whether an ability at this moment waits until what is going on is over.
    pub fn waits(self) -> bool {
        matches!(self, Self::Destroyed | Self::OtherSummoned | Self::TurnStart | Self::TurnEnd)
    }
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
    /// `{"mill": 2}`: from the top of the deck to the graveyard. `side` is `own` (the default) or `opponent`.
    Mill { side: Side, count: u8 },
    /// `{"pay": 2}`: energy, as for playing this card. Valid only in a cost that chooses no other S card.
    Pay { energy: u8 },
    /// `{"discount": 1, "for_each": FILTER}`: this card costs so much less. Valid only at `in_hand`.
    Discount { energy: u8, for_each: Option<Filter> },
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
    ///
    /// With `"for_each": FILTER`, the amount counts once for each card that matches. That filter is as in a [`Tally`].
    Power { amount: i32, until: Until, target: Target, for_each: Option<Filter> },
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

    /// The filter of the cards that it acts on.
    pub fn filter(&self) -> Option<&Filter> {
        match (self, self.target()) {
            (Self::Recover { filter, .. } | Self::Search { filter, .. }, _)
            | (_, Some(Target::Chosen { filter, .. } | Target::All(filter))) => Some(filter),
            _ => None,
        }
    }

    pub fn for_each(&self) -> Option<&Filter> {
        match self {
            Self::Power { for_each, .. } | Self::Discount { for_each, .. } => for_each.as_ref(),
            _ => None,
        }
    }

    /// Whether a cost both pays energy and chooses S cards, so that one choice could spoil the other.
    pub fn compete_for_energy(cost: &[Self]) -> bool {
        cost.iter().any(|effect| matches!(effect, Self::Pay { .. }))
            && cost.iter().filter_map(Self::filter).any(|filter| filter.zone == Zone::S)
    }

    /// How many cards it acts on, or how much energy it is about; `None` for all that match.
    pub fn count(&self) -> Option<u8> {
        match (self, self.target()) {
            (
                Self::Draw { count, .. }
                | Self::Discard { count, .. }
                | Self::Damage { count, .. }
                | Self::Mill { count, .. }
                | Self::Pay { energy: count }
                | Self::Discount { energy: count, .. }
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
    /// `battle`: to the end of this attack. Valid only at `attack`, `guard` and `battle`.
    Battle,
    /// `turn`: to the end of this turn.
    Turn,
    /// `leaves`: for as long as it stays.
    Leaves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyword {
    /// `guard`: it can guard for as long as it stays in the F zone.
    Guard,
    /// `haste`: it is free of sickness.
    Haste,
    /// `unguardable`: its attacks cannot be guarded this turn.
    Unguardable,
}

/// The cards on the table that an effect acts on. Those that it would not change are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// `"this"`: the card that has the ability.
    This,
    /// `"foe"`: the F fighter that this one is battling. Valid only at `guard` and `battle`.
    Foe,
    /// `"that"`: the fighter that was summoned. Valid only at `other_summoned`.
    That,
    /// A filter's keys with `count`, which is 1 by default: `{"side": "opponent", "power": {"at_most": 3000}}`.
    /// The ability's owner chooses, one card at a time.
    Chosen { count: u8, filter: Filter },
    /// A filter's keys with `"count": "all"`.
    All(Filter),
}

/// For tests of the rules: valid abilities, as a card file spells them, with commas between.
#[cfg(test)]
pub fn parse(card_type: CardType, abilities: &str) -> Vec<Ability> {
    let json = format!("{{id: 'x', pictures_path: 'x', card_type: '{}', abilities: [{abilities}]}}", card_type.word());
    let (card, mistakes) = super::card_file::read_card(&super::json::parse(&json).unwrap());
    assert_eq!(mistakes.iter().map(|mistake| &mistake.message).next(), None, "in {abilities}");
    card.abilities
}
