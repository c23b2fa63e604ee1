//! Format 1 of a stored deck. Games name a deck by the digest of these bytes, so no key may be renamed or moved, and
//! a new key must be left out where it has its default.

use serde::{Deserialize, Serialize};

use super::shapes::{FirstKey, List, WordOr};
use crate::games::duel::cards::{self, ability};

pub const VERSION: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What every format has in common.
#[derive(Deserialize)]
pub struct Header {
    pub version: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    pub version: u32,
    pub first_energy: Card,
    pub cards: List<Entry, 200>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub count: u8,
    pub card: Card,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub id: String,
    pub pictures_path: String,
    pub card_type: CardType,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name_en: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub furigana: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub element: Option<Element>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub power: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub required_energy: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: List<String, 32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: List<String, 32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rising_from: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects_en: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: List<Ability, 4>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flavor_text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flavor_text_en: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack_info: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rarity: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy_color: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub when: Moment,
    #[serde(rename = "card", default, skip_serializing_if = "is_default")]
    pub newcomer: Option<Cards>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    #[serde(rename = "if", default, skip_serializing_if = "is_default")]
    pub condition: Option<Selection<Cards>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: List<Effect, 6>,
    #[serde(rename = "do", default, skip_serializing_if = "is_default")]
    pub effects: List<Effect, 6>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_of: List<List<Effect, 6>, 3>,
}

pub type Effect = FirstKey<Verb, Details>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Draw(u8),
    Discard(u8),
    Damage(u8),
    Heal(u8),
    Flip(u8),
    Mill(u8),
    Pay(u8),
    Discount(u8),
    Recover(Cards),
    Search(Cards),
    Power(i32),
    Grant(Keyword),
    Spin(Target),
    Respin(Target),
    Destroy(Target),
    Return(Target),
    Retreat(Target),
}

/// The keys beside a verb.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Details {
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    pub until: Option<Until>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "is_default")]
    pub for_each: Option<Cards>,
}

pub type Target = WordOr<Single, Cards>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Single {
    This,
    Foe,
    That,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Every {
    All,
}

/// A filter whose parts have no parts.
pub type Cards = Selection<Selection<()>>;

/// A filter, with `count` in an effect and with bounds in a condition. Its usual side and zone are left out. `Part`
/// is what `and` and `or` join, so the type bounds how deep a stranger's file can nest them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection<Part: Default + PartialEq> {
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    pub zone: Option<Zone>,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub card_type: Option<CardType>,
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<Element>,
    #[serde(skip_serializing_if = "is_default")]
    pub tag: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub class: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub skill: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub spun: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub power: Bounds,
    #[serde(skip_serializing_if = "is_default")]
    pub energy: Bounds,
    #[serde(skip_serializing_if = "is_default")]
    pub other: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub and: List<Part, 4>,
    #[serde(skip_serializing_if = "is_default")]
    pub or: List<Part, 4>,
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<WordOr<Every, u8>>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_least: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_most: Option<u32>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bounds {
    #[serde(skip_serializing_if = "is_default")]
    pub at_least: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_most: Option<u32>,
}

/// An enum with fixed spellings, and its conversions to and from the rules' enum of the same name.
macro_rules! words {
    ($module:ident::$name:ident { $($variant:ident = $word:literal),+ }) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant),+
        }

        impl From<$module::$name> for $name {
            fn from(meaning: $module::$name) -> Self {
                match meaning {
                    $($module::$name::$variant => Self::$variant),+
                }
            }
        }

        impl From<$name> for $module::$name {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$variant => Self::$variant),+
                }
            }
        }
    };
}

words!(cards::CardType { Fighter = "fighter", Tactics = "tactics", FirstEnergy = "first_energy" });
words!(cards::Element { Nature = "NATURE", Fire = "FIRE", Aqua = "AQUA", Dark = "DARK", Fene = "FENE" });
words!(ability::Moment {
    Summoned = "summoned", Activated = "activated", Attack = "attack", Battle = "battle", Main = "main",
    OwnTurn = "own_turn", XSkill = "x_skill", Guard = "guard", Destroyed = "destroyed",
    OtherSummoned = "other_summoned", TurnStart = "turn_start", TurnEnd = "turn_end", Always = "always",
    OpponentTurn = "opponent_turn", InHand = "in_hand"
});
words!(ability::Side { Own = "own", Opponent = "opponent", Any = "any" });
words!(ability::Zone { F = "f", S = "s", X = "x", Graveyard = "graveyard", Hand = "hand", Deck = "deck" });
words!(ability::Until { Turn = "turn", Battle = "battle", Leaves = "leaves" });
words!(ability::Keyword { Guard = "guard", Haste = "haste", Unguardable = "unguardable" });
