//! The words of a card file, for reading and for writing.

use super::reader::Words;
use crate::games::duel::cards::{
    CardType, Element,
    ability::{Keyword, Moment, Side, Until, Zone},
};

pub const CARD_TYPES: Words<CardType> = &[
    ("fighter", CardType::Fighter),
    ("tactics", CardType::Tactics),
    ("first_energy", CardType::FirstEnergy),
    ("ファイター", CardType::Fighter),
    ("タクティクス", CardType::Tactics),
    ("ファーストエナジー", CardType::FirstEnergy),
];

pub const ELEMENTS: Words<Element> = &[
    ("NATURE", Element::Nature),
    ("FIRE", Element::Fire),
    ("AQUA", Element::Aqua),
    ("DARK", Element::Dark),
    ("FENE", Element::Fene),
    ("自然", Element::Nature),
    ("火", Element::Fire),
    ("水", Element::Aqua),
    ("闇", Element::Dark),
];

pub const MOMENTS: Words<Moment> = &[
    ("summoned", Moment::Summoned),
    ("activated", Moment::Activated),
    ("attack", Moment::Attack),
    ("battle", Moment::Battle),
    ("main", Moment::Main),
    ("own_turn", Moment::OwnTurn),
    ("x_skill", Moment::XSkill),
    ("guard", Moment::Guard),
    ("destroyed", Moment::Destroyed),
    ("other_summoned", Moment::OtherSummoned),
    ("turn_start", Moment::TurnStart),
    ("turn_end", Moment::TurnEnd),
    ("always", Moment::Always),
    ("opponent_turn", Moment::OpponentTurn),
    ("in_hand", Moment::InHand),
];

pub const SIDES: Words<Side> = &[("own", Side::Own), ("opponent", Side::Opponent), ("any", Side::Any)];

pub const ZONES: Words<Zone> = &[
    ("f", Zone::F),
    ("s", Zone::S),
    ("x", Zone::X),
    ("graveyard", Zone::Graveyard),
    ("hand", Zone::Hand),
    ("deck", Zone::Deck),
];

pub const DURATIONS: Words<Until> = &[("turn", Until::Turn), ("battle", Until::Battle), ("leaves", Until::Leaves)];

pub const KEYWORDS: Words<Keyword> =
    &[("guard", Keyword::Guard), ("haste", Keyword::Haste), ("unguardable", Keyword::Unguardable)];
