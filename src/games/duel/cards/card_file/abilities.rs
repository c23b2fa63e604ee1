//! Reads abilities, and refuses what the rules could not carry out.

use std::mem::discriminant;

use super::{
    effects::Place,
    filter::{OWN_SIDE_FIRST, condition, filter},
    reader::{Field, spell},
    words::{CARD_TYPES, MOMENTS},
};
use crate::games::duel::cards::{
    CardType,
    ability::{Ability, Effect, Filter, MAX_ABILITIES, MAX_EFFECTS, MAX_OPTIONS, Moment, Side, Zone},
};

const KEYS: [&str; 7] = ["when", "card", "optional", "if", "cost", "do", "one_of"];

/// `card_type` is None if the card's own is wrong; what depends on it is then not judged.
pub fn abilities(list: &Field, card_type: Option<CardType>) -> Vec<Ability> {
    let abilities = list.list(MAX_ABILITIES, |item| ability(item, card_type));
    let x_skills = abilities.iter().filter(|ability| ability.when == Moment::XSkill).count();
    list.refuse_unless(x_skills <= 1, "may hold only one x_skill");
    abilities
}

fn ability(object: &Field, card_type: Option<CardType>) -> Option<Ability> {
    object.object(&KEYS, r#"{"when": "summoned", "do": [{"draw": 1}]}"#)?;
    let when = object.need("when").and_then(|field| moment(&field, card_type));
    let (optional_field, cost_field, one_of) = (object.get("optional"), object.get("cost"), object.get("one_of"));
    let optional = optional_field.as_ref().and_then(Field::flag).unwrap_or(false);
    let newcomer = newcomer(object, when);
    let condition = object.get("if").and_then(|field| condition(&field));

    let place = Place { card_type, when, is_cost: false };
    let cost = cost_field.as_ref().map(|field| cost(field, place)).unwrap_or_default();
    let (effects, options) = match &one_of {
        Some(field) => {
            object.get("do").iter().for_each(|field| field.refuse("does not go with one_of; put it in each option"));
            options(field, place)
        }
        None => (object.need("do").map(|field| effects(&field, place)).unwrap_or_default(), Vec::new()),
    };

    if let Some(when) = when.filter(|when| when.is_standing()) {
        let asked = [optional_field.filter(|_| optional), cost_field.filter(|_| !cost.is_empty()), one_of];
        let message = format!("does not go with {}, which holds unasked", spell(MOMENTS, &when));
        asked.iter().flatten().for_each(|field| field.refuse(&message));
        let counts = effects.iter().filter_map(Effect::for_each).count();
        object.refuse_unless(counts <= 1, "may have only one for_each; give the other an ability of its own");
    } else if when == Some(Moment::XSkill) {
        let names_flip = |field: Field| field.node.items().iter().any(|item| item.all(&["flip"]).next().is_some());
        let message = r#"is an x_skill, so its cost needs a flip: "cost": [{"flip": 2}]"#;
        object.refuse_unless(cost_field.is_some_and(names_flip), message);
    }
    Some(Ability { when: when?, newcomer, optional, condition, cost, effects, options })
}

fn moment(field: &Field, card_type: Option<CardType>) -> Option<Moment> {
    let when = field.word(MOMENTS)?;
    let Some(card_type) = card_type.filter(|&card_type| !when.suits(card_type)) else { return Some(when) };
    let suitable: Vec<&str> = MOMENTS.iter().filter(|(_, when)| when.suits(card_type)).map(|&(word, _)| word).collect();
    let card_type = spell(CARD_TYPES, &card_type);
    field.wrong(format!("cannot be {} on a {card_type} card; use one of: {}", field.node, suitable.join(", ")))
}

fn newcomer(object: &Field, when: Option<Moment>) -> Option<Filter> {
    match (object.get("card"), when?) {
        (Some(field), Moment::OtherSummoned) => filter(&field, OWN_SIDE_FIRST, &[Zone::F], &[]),
        (None, Moment::OtherSummoned) => Some(Filter { side: Side::Own, ..Filter::default() }),
        (field, _) => field?.wrong("goes only with the moment other_summoned"),
    }
}

fn effects(list: &Field, place: Place) -> Vec<Effect> {
    list.refuse_unless(list.node.items().iter().any(|item| !item.is_none()), "needs at least one effect");
    place.effects(list)
}

fn options(list: &Field, place: Place) -> (Vec<Effect>, Vec<u8>) {
    let options = list.list(MAX_OPTIONS, |option| Some(effects(option, place)));
    list.refuse_unless(options.len() >= 2, r#"needs two options at least, such as [{"draw": 1}, {"heal": 1}]"#);
    let effects = options.concat();
    list.refuse_unless(effects.len() <= MAX_EFFECTS, &format!("may have at most {MAX_EFFECTS} effects in all"));
    (effects, options.iter().map(|option| option.len() as u8).collect())
}

fn cost(list: &Field, place: Place) -> Vec<Effect> {
    let cost = Place { is_cost: true, ..place }.effects(list);
    let repeats = |(at, effect)| cost[..at].iter().any(|earlier| discriminant(earlier) == discriminant(effect));
    list.refuse_unless(!cost.iter().enumerate().any(repeats), "may use each verb only once");
    let message = "cannot both pay and choose S cards, as one card might be needed for both";
    list.refuse_unless(!Effect::compete_for_energy(&cost), message);
    cost
}
