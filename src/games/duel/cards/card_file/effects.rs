//! Reads effects, and refuses what the rules could not carry out where they stand.

use unicode_normalization::UnicodeNormalization;

use super::{
    filter::{ANY_SIDE, OWN_SIDE, counted, filter, side},
    reader::{Field, advice, spell},
    words::{DURATIONS, KEYWORDS, MOMENTS},
};
use crate::games::duel::cards::{
    CardType,
    ability::{Effect, Filter, Keyword, MAX_COUNT, MAX_EFFECTS, MAX_POWER, Moment, Side, Target, Until, Zone},
    json::whole_number,
    names::excerpt,
};

const VERBS: [&str; 18] = [
    "draw", "discard", "damage", "heal", "flip", "recover", "search", "power", "grant", "spin", "respin", "respun",
    "destroy", "return", "retreat", "mill", "pay", "discount",
];
const COST_VERBS: [&str; 9] = ["flip", "pay", "discard", "damage", "mill", "spin", "destroy", "return", "retreat"];

const F_ZONE: &[Zone] = &[Zone::F];
const TABLE: &[Zone] = &[Zone::F, Zone::S];

/// Where an effect stands, which decides what it may be.
#[derive(Clone, Copy)]
pub struct Place {
    pub card_type: Option<CardType>,
    pub when: Option<Moment>,
    pub is_cost: bool,
}

impl Place {
    pub fn effects(self, list: &Field) -> Vec<Effect> {
        list.list(MAX_EFFECTS, |item| self.effect(item))
    }

    fn is_standing(self) -> bool {
        self.when.is_some_and(Moment::is_standing) && !self.is_cost
    }

    /// True also if the moment is wrong, since that mistake has been told.
    fn is_at(self, moments: &[Moment]) -> bool {
        self.when.is_none_or(|when| moments.contains(&when))
    }

    fn moment(self) -> &'static str {
        self.when.map_or("", |when| spell(MOMENTS, &when))
    }

    /// Why the verb cannot stand here.
    fn objection(self, verb: &str) -> Option<String> {
        Some(match verb {
            _ if self.is_cost && COST_VERBS.contains(&verb) => return None,
            _ if self.is_cost => format!("cannot be a cost; use one of: {}", COST_VERBS.join(", ")),
            "flip" | "pay" => "can only be a cost".to_owned(),
            "discount" if self.is_at(&[Moment::InHand]) => return None,
            "discount" => "goes only with the moment in_hand".to_owned(),
            _ if self.when == Some(Moment::InHand) => "cannot work from the hand; in_hand takes discount".to_owned(),
            "power" | "grant" => return None,
            _ if self.is_standing() => {
                format!("cannot hold throughout a turn; {} takes power and grant", self.moment())
            }
            _ => return None,
        })
    }

    fn effect(self, object: &Field) -> Option<Effect> {
        let verb = verb(object)?;
        let beside: &[&str] = match verb {
            "draw" | "discard" | "damage" | "mill" => &["side"],
            "power" => &["until", "target", "for_each"],
            "discount" => &["for_each"],
            "grant" => &["target"],
            _ => &[],
        };
        object.object(&[&[verb], beside].concat(), "")?;
        let value = object.need(verb)?;
        if let Some(objection) = self.objection(verb) {
            return value.wrong(objection);
        }

        let for_each = || object.get("for_each").and_then(|field| counted(&field, &[]));
        let side = |default, other| side(object, &[default, other][..if self.is_cost { 1 } else { 2 }]);
        let (own, opponent) = (Side::Own, Side::Opponent);
        Some(match verb {
            "draw" => Effect::Draw { side: side(own, opponent), count: count(&value)? },
            "discard" => Effect::Discard { side: side(own, opponent), count: count(&value)? },
            "damage" if self.is_cost => Effect::Damage { side: side(own, opponent), count: count(&value)? },
            "damage" => Effect::Damage { side: side(opponent, own), count: count(&value)? },
            "mill" => Effect::Mill { side: side(own, opponent), count: count(&value)? },
            "pay" => Effect::Pay { energy: count(&value)? },
            "discount" => Effect::Discount { for_each: for_each(), energy: count(&value)? },
            "heal" => Effect::Heal { count: count(&value)? },
            "flip" => Effect::Flip { count: count(&value)? },
            "recover" => fetch(&value, Zone::Graveyard).map(|(count, filter)| Effect::Recover { count, filter })?,
            "search" => fetch(&value, Zone::Deck).map(|(count, filter)| Effect::Search { count, filter })?,
            "power" => {
                let (amount, until, target) = (amount(&value), self.until(object), self.target_beside(object));
                Effect::Power { for_each: for_each(), amount: amount?, until: until?, target: target? }
            }
            "grant" => {
                let (keyword, target) = (self.keyword(&value), self.target_beside(object));
                Effect::Grant { keyword: keyword?, target: target? }
            }
            "spin" => Effect::Spin(self.target(&value, TABLE)?),
            "destroy" => Effect::Destroy(self.target_to_move(&value)?),
            "return" if self.when == Some(Moment::Destroyed) && value.is_word("this") => Effect::Return(Target::This),
            "return" => Effect::Return(self.target_to_move(&value)?),
            "retreat" => Effect::Retreat(self.target(&value, F_ZONE)?),
            _ => Effect::Respin(self.target(&value, TABLE)?),
        })
    }

    fn keyword(self, field: &Field) -> Option<Keyword> {
        match (field.word(KEYWORDS)?, self.when) {
            (Keyword::Guard, Some(Moment::OwnTurn)) => {
                field.wrong("cannot be guard at own_turn: nobody guards in their own turn")
            }
            (Keyword::Haste | Keyword::Unguardable, Some(Moment::OpponentTurn)) => {
                field.wrong(format!("cannot be {} at opponent_turn: nobody attacks in the other's turn", field.node))
            }
            (keyword, _) => Some(keyword),
        }
    }

    fn until(self, object: &Field) -> Option<Until> {
        let Some(field) = object.get("until") else { return Some(Until::Turn) };
        match field.word(DURATIONS)? {
            _ if self.is_standing() => {
                field.wrong(format!("does not go with {}, which lasts as long as it holds", self.moment()))
            }
            Until::Battle if !self.is_at(&[Moment::Attack, Moment::Guard, Moment::Battle]) => {
                field.wrong(r#"can be "battle" only at the moments attack, guard and battle"#)
            }
            until => Some(until),
        }
    }

    fn is_fighter(self) -> bool {
        self.card_type.is_none_or(|card_type| card_type == CardType::Fighter)
    }

    fn target_beside(self, object: &Field) -> Option<Target> {
        match object.get("target") {
            Some(field) => self.target(&field, F_ZONE),
            None if self.when == Some(Moment::Destroyed) => object.wrong(r#"needs a "target", as this card is gone"#),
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
        } else if field.is_word("that") {
            Target::That
        } else if field.node.fields().is_some() {
            let filter = filter(field, if self.is_cost { OWN_SIDE } else { ANY_SIDE }, zones, &["count"])?;
            match field.get("count") {
                Some(all) if all.is_word("all") => Target::All(filter),
                given => Target::Chosen { count: given.map_or(Some(1), |given| count(&given))?, filter },
            }
        } else {
            let forms = r#""this", "foe", "that" or a filter such as {"side": "opponent", "count": 1}"#;
            return field.wrong(format!("is {}, and must be {forms}", field.node));
        };
        match target {
            Target::This if zones == F_ZONE && !self.is_fighter() => field.wrong(r#"can be "this" only on a fighter"#),
            Target::This if self.when == Some(Moment::Destroyed) => {
                field.wrong(r#"cannot be "this" at the moment destroyed, where only return can reach this card"#)
            }
            Target::Foe | Target::That | Target::All(_) if self.is_cost => {
                field.wrong(r#"is in a cost, so it must be "this" or a number of your own cards"#)
            }
            Target::Foe if !self.is_at(&[Moment::Guard, Moment::Battle]) => {
                field.wrong(r#"can be "foe" only at the moments guard and battle"#)
            }
            Target::That if !self.is_at(&[Moment::OtherSummoned]) => {
                field.wrong(r#"can be "that" only at the moment other_summoned"#)
            }
            Target::Chosen { .. } if self.is_standing() => field.wrong(format!(
                r#"needs "count": "all", since nobody chooses cards for an ability at {}"#,
                self.moment()
            )),
            target => Some(target),
        }
    }
}

fn verb(object: &Field) -> Option<&'static str> {
    let verbs: Vec<&str> = VERBS.into_iter().filter(|&verb| object.keys().any(|key| key == verb)).collect();
    let stranger = object.keys().find(|key| !["side", "until", "target", "for_each"].contains(key));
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
