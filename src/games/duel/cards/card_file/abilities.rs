//! Reads abilities, and refuses what the rules could not carry out.

use std::mem::discriminant;

use unicode_normalization::UnicodeNormalization;

use super::{
    filter::{ANY_SIDE, OWN_SIDE, condition, filter, side},
    reader::{Field, advice, spell},
    words::{CARD_TYPES, DURATIONS, KEYWORDS, MOMENTS},
};
use crate::games::duel::cards::{
    CardType,
    ability::{
        Ability, Effect, Filter, Keyword, MAX_ABILITIES, MAX_COUNT, MAX_EFFECTS, MAX_POWER, Moment, Side, Target,
        Until, Zone,
    },
    json::whole_number,
    names::excerpt,
};

const VERBS: [&str; 15] = [
    "draw", "discard", "damage", "heal", "flip", "recover", "search", "power", "grant", "spin", "respin", "respun",
    "destroy", "return", "retreat",
];
const COST_VERBS: [&str; 7] = ["flip", "discard", "damage", "spin", "destroy", "return", "retreat"];
const OWN_TURN_VERBS: [&str; 2] = ["power", "grant"];

const F_ZONE: &[Zone] = &[Zone::F];
const TABLE: &[Zone] = &[Zone::F, Zone::S];

/// `card_type` is None if the card's own is wrong; what depends on it is then not judged.
pub fn abilities(list: &Field, card_type: Option<CardType>) -> Vec<Ability> {
    let abilities = list.list(MAX_ABILITIES, |item| ability(item, card_type));
    let x_skills = abilities.iter().filter(|ability| ability.when == Moment::XSkill).count();
    list.refuse_unless(x_skills <= 1, "may hold only one x_skill");
    abilities
}

fn ability(object: &Field, card_type: Option<CardType>) -> Option<Ability> {
    object.object(&["when", "optional", "if", "cost", "do"], r#"{"when": "summoned", "do": [{"draw": 1}]}"#)?;
    let when = object.need("when").and_then(|field| moment(&field, card_type));
    let (optional_field, cost_field) = (object.get("optional"), object.get("cost"));
    let optional = optional_field.as_ref().and_then(Field::flag).unwrap_or(false);
    let condition = object.get("if").and_then(|field| condition(&field));

    let place = Place { card_type, when, is_cost: true };
    let cost = cost_field.as_ref().map(|field| place.effects(field)).unwrap_or_default();
    let effects = object.need("do").map(|field| {
        field.refuse_unless(field.node.items().iter().any(|item| !item.is_none()), "needs at least one effect");
        Place { is_cost: false, ..place }.effects(&field)
    });

    if let Some(field) = &cost_field {
        let repeats = |(at, effect)| cost[..at].iter().any(|earlier| discriminant(earlier) == discriminant(effect));
        field.refuse_unless(!cost.iter().enumerate().any(repeats), "may use each verb only once");
    }
    if when == Some(Moment::OwnTurn) {
        let asked = [optional_field.filter(|_| optional), cost_field.filter(|_| !cost.is_empty())];
        asked.iter().flatten().for_each(|field| field.refuse("does not go with own_turn, which always holds"));
    } else if when == Some(Moment::XSkill) {
        let names_flip = |field: Field| field.node.items().iter().any(|item| item.all(&["flip"]).next().is_some());
        let message = r#"is an x_skill, so its cost needs a flip: "cost": [{"flip": 2}]"#;
        object.refuse_unless(cost_field.is_some_and(names_flip), message);
    }
    Some(Ability { when: when?, optional, condition, cost, effects: effects? })
}

fn moment(field: &Field, card_type: Option<CardType>) -> Option<Moment> {
    let when = field.word(MOMENTS)?;
    let Some(card_type) = card_type.filter(|&card_type| !when.suits(card_type)) else { return Some(when) };
    let suitable: Vec<&str> = MOMENTS.iter().filter(|(_, when)| when.suits(card_type)).map(|&(word, _)| word).collect();
    let card_type = spell(CARD_TYPES, &card_type);
    field.wrong(format!("cannot be {} on a {card_type} card; use one of: {}", field.node, suitable.join(", ")))
}

/// Where an effect stands, which decides what it may be.
#[derive(Clone, Copy)]
struct Place {
    card_type: Option<CardType>,
    when: Option<Moment>,
    is_cost: bool,
}

impl Place {
    fn effects(self, list: &Field) -> Vec<Effect> {
        list.list(MAX_EFFECTS, |item| self.effect(item))
    }

    fn is_standing(self) -> bool {
        self.when == Some(Moment::OwnTurn) && !self.is_cost
    }

    fn effect(self, object: &Field) -> Option<Effect> {
        let verb = verb(object)?;
        let beside: &[&str] = match verb {
            "draw" | "discard" | "damage" => &["side"],
            "power" => &["until", "target"],
            "grant" => &["target"],
            _ => &[],
        };
        object.object(&[&[verb], beside].concat(), "")?;
        let value = object.need(verb)?;
        if self.is_cost && !COST_VERBS.contains(&verb) {
            return value.wrong(format!("cannot be a cost; use one of: {}", COST_VERBS.join(", ")));
        } else if !self.is_cost && verb == "flip" {
            return value.wrong("can only be a cost");
        } else if self.is_standing() && !OWN_TURN_VERBS.contains(&verb) {
            return value.wrong("cannot hold throughout a turn; own_turn takes power, and grant of haste");
        }

        let side = |default, other| side(object, &[default, other][..if self.is_cost { 1 } else { 2 }]);
        let (own, opponent) = (Side::Own, Side::Opponent);
        Some(match verb {
            "draw" => Effect::Draw { side: side(own, opponent), count: count(&value)? },
            "discard" => Effect::Discard { side: side(own, opponent), count: count(&value)? },
            "damage" if self.is_cost => Effect::Damage { side: side(own, opponent), count: count(&value)? },
            "damage" => Effect::Damage { side: side(opponent, own), count: count(&value)? },
            "heal" => Effect::Heal { count: count(&value)? },
            "flip" => Effect::Flip { count: count(&value)? },
            "recover" => fetch(&value, Zone::Graveyard).map(|(count, filter)| Effect::Recover { count, filter })?,
            "search" => fetch(&value, Zone::Deck).map(|(count, filter)| Effect::Search { count, filter })?,
            "power" => {
                let (amount, until, target) = (amount(&value), self.until(object), self.target_beside(object));
                Effect::Power { amount: amount?, until: until?, target: target? }
            }
            "grant" => {
                let (keyword, target) = (value.word(KEYWORDS), self.target_beside(object));
                let is_useless = self.is_standing() && keyword == Some(Keyword::Guard);
                value.refuse_unless(!is_useless, "cannot be guard at own_turn: nobody guards in their own turn");
                Effect::Grant { keyword: keyword?, target: target? }
            }
            "spin" => Effect::Spin(self.target(&value, TABLE)?),
            "destroy" => Effect::Destroy(self.target_to_move(&value)?),
            "return" => Effect::Return(self.target_to_move(&value)?),
            "retreat" => Effect::Retreat(self.target(&value, F_ZONE)?),
            _ => Effect::Respin(self.target(&value, TABLE)?),
        })
    }

    fn until(self, object: &Field) -> Option<Until> {
        let Some(field) = object.get("until") else { return Some(Until::Turn) };
        let is_fighting = self.when.is_none_or(|when| matches!(when, Moment::Attack | Moment::Battle));
        match field.word(DURATIONS)? {
            _ if self.is_standing() => field.wrong("does not go with own_turn, which lasts as long as it holds"),
            Until::Battle if !is_fighting => field.wrong(r#"can be "battle" only at the moments attack and battle"#),
            until => Some(until),
        }
    }

    fn is_fighter(self) -> bool {
        self.card_type.is_none_or(|card_type| card_type == CardType::Fighter)
    }

    fn target_beside(self, object: &Field) -> Option<Target> {
        match object.get("target") {
            Some(field) => self.target(&field, F_ZONE),
            None if self.is_fighter() => Some(Target::This),
            None => object.wrong(r#"needs a "target", as this card is no fighter"#),
        }
    }

    fn target_to_move(self, field: &Field) -> Option<Target> {
        match self.target(field, TABLE)? {
            Target::This if self.card_type == Some(CardType::FirstEnergy) => {
                field.wrong(r#"cannot be "this": a first energy never leaves the S zone"#)
            }
            target => Some(target),
        }
    }

    fn target(self, field: &Field, zones: &[Zone]) -> Option<Target> {
        let target = if field.is_word("this") {
            Target::This
        } else if field.is_word("foe") {
            Target::Foe
        } else if field.node.fields().is_some() {
            let filter = filter(field, if self.is_cost { OWN_SIDE } else { ANY_SIDE }, zones, &["count"])?;
            match field.get("count") {
                Some(all) if all.is_word("all") => Target::All(filter),
                given => Target::Chosen { count: given.map_or(Some(1), |given| count(&given))?, filter },
            }
        } else {
            let forms = r#""this", "foe" or a filter such as {"side": "opponent", "count": 1}"#;
            return field.wrong(format!("is {}, and must be {forms}", field.node));
        };
        let is_battling = self.when.is_none_or(|when| when == Moment::Battle);
        match target {
            Target::This if zones == F_ZONE && !self.is_fighter() => field.wrong(r#"can be "this" only on a fighter"#),
            Target::Foe | Target::All(_) if self.is_cost => {
                field.wrong(r#"is in a cost, so it must be "this" or a number of your own cards"#)
            }
            Target::Foe if !is_battling => field.wrong(r#"can be "foe" only at the moment battle"#),
            Target::Chosen { .. } if self.is_standing() => {
                field.wrong(r#"is not chosen at own_turn: use "this", or a filter with "count": "all""#)
            }
            target => Some(target),
        }
    }
}

fn verb(object: &Field) -> Option<&'static str> {
    let verbs: Vec<&str> = VERBS.into_iter().filter(|&verb| object.keys().any(|key| key == verb)).collect();
    let stranger = object.keys().find(|key| !["side", "until", "target"].contains(key));
    match (&verbs[..], stranger) {
        ([verb], _) => Some(verb),
        ([], Some(key)) => object.wrong(format!("has the unknown verb {}; {}", excerpt(key), advice(key, &VERBS))),
        ([], None) => object.wrong(r#"must be an object with one verb, such as {"draw": 1}"#),
        _ => object.wrong(format!("has the verbs {}; give each an object of its own", verbs.join(" and "))),
    }
}

fn count(field: &Field) -> Option<u8> {
    field.number(1..=MAX_COUNT.into())?.try_into().ok()
}

/// A number of any cards, or a filter with a count.
fn fetch(field: &Field, zone: Zone) -> Option<(u8, Filter)> {
    if field.node.fields().is_none() {
        return Some((count(field)?, Filter { side: Side::Own, zone, ..Filter::default() }));
    }
    let filter = filter(field, OWN_SIDE, &[zone], &["count"])?;
    Some((field.get("count").map_or(Some(1), |given| count(&given))?, filter))
}

fn amount(field: &Field) -> Option<i32> {
    let text = field.node.text().filter(|text| !crate::games::duel::cards::names::is_too_long(text));
    let text: String = text.unwrap_or_default().trim().nfkc().collect();
    let (sign, digits) = text.strip_prefix(['-', '−']).map_or((1, text.as_str()), |digits| (-1, digits));
    match whole_number(digits).filter(|size| (1..=MAX_POWER).contains(size)) {
        Some(size) => Some(sign * size.cast_signed()),
        None => field.wrong(format!("is {}, and must be a whole number within ±{MAX_POWER}, and not 0", field.node)),
    }
}
