//! Cards as the reader reads them back. The same card always gives the same bytes.

use super::{
    reader::{Words, spell},
    words::{CARD_TYPES, DURATIONS, ELEMENTS, KEYWORDS, MOMENTS, SIDES, ZONES},
};
use crate::games::duel::cards::{
    Card,
    ability::{Ability, Bounds, Condition, Effect, Filter, Side, Tally, Target, Until, Zone},
    json::quote,
};

/// A key with its value in JSON, or with None to be left out.
type Pair = (&'static str, Option<String>);

fn object(pairs: impl IntoIterator<Item = Pair>) -> String {
    let pairs: Vec<String> =
        pairs.into_iter().filter_map(|(key, value)| Some(format!("\"{key}\":{}", value?))).collect();
    format!("{{{}}}", pairs.join(","))
}

fn list<T>(items: &[T], write: impl Fn(&T) -> String) -> Option<String> {
    (!items.is_empty()).then(|| format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(",")))
}

fn text(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| quote(text))
}

fn number(number: Option<impl ToString>) -> Option<String> {
    number.map(|number| number.to_string())
}

fn word<T: PartialEq>(words: Words<T>, meaning: Option<T>) -> Option<String> {
    meaning.map(|meaning| quote(spell(words, &meaning)))
}

fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}

impl Card {
    /// An entry of a card file, on one line.
    pub fn to_json(&self) -> String {
        object([
            ("id", Some(quote(&self.id))),
            ("pictures_path", Some(quote(&self.pictures_path))),
            ("card_type", word(CARD_TYPES, Some(self.card_type))),
            ("name", text(&self.name)),
            ("name_en", text(&self.name_en)),
            ("furigana", text(&self.furigana)),
            ("element", word(ELEMENTS, self.element)),
            ("energy", number(self.energy)),
            ("power", number(self.power)),
            ("required_energy", number(self.required_energy)),
            ("class", text(&self.class)),
            ("tags", list(&self.tags, |tag| quote(tag))),
            ("skills", list(&self.skills, |skill| quote(skill))),
            ("rising_from", text(&self.rising_from)),
            ("effects", text(&self.effects)),
            ("effects_en", text(&self.effects_en)),
            ("abilities", self.abilities_json()),
            ("flavor_text", text(&self.flavor_text)),
            ("flavor_text_en", text(&self.flavor_text_en)),
            ("pack_info", text(&self.pack_info)),
            ("rarity", number(self.rarity)),
            ("energy_color", text(&self.energy_color)),
        ])
    }

    /// The value of `abilities` in a card file, if it has any.
    pub fn abilities_json(&self) -> Option<String> {
        list(&self.abilities, ability)
    }
}

fn ability(ability: &Ability) -> String {
    let outcomes: Vec<String> = ability.outcomes().filter_map(|effects| list(effects, effect)).collect();
    object([
        ("when", word(MOMENTS, Some(ability.when))),
        ("card", ability.newcomer.as_ref().map(own_cards)),
        ("optional", number(unless(false, ability.optional))),
        ("if", ability.condition.as_ref().map(condition)),
        ("cost", list(&ability.cost, effect)),
        if ability.options.is_empty() {
            ("do", Some(outcomes.concat()))
        } else {
            ("one_of", list(&outcomes, String::clone))
        },
    ])
}

fn condition(condition: &Condition) -> String {
    let tally =
        |tally: &Tally| object(filter(&tally.filter, Side::Own, Zone::F).into_iter().chain(bounds(tally.count)));
    match &condition.tallies[..] {
        [only] => tally(only),
        several => object([(if condition.one_is_enough { "or" } else { "and" }, list(several, tally))]),
    }
}

fn own_cards(cards: &Filter) -> String {
    object(filter(cards, Side::Own, Zone::F))
}

fn effect(effect: &Effect) -> String {
    let counted = |verb, count: &u8, side: Option<&Side>| {
        object([(verb, number(Some(count))), ("side", word(SIDES, side.copied()))])
    };
    let fetching = |verb, count: &u8, cards: &Filter| {
        let pairs = filter(cards, Side::Own, cards.zone).into_iter().chain([("count", number(Some(count)))]);
        object([(verb, Some(object(pairs)))])
    };
    let aimed = |verb, cards| object([(verb, target(cards))]);
    let for_each = ("for_each", effect.for_each().map(own_cards));
    match effect {
        Effect::Draw { side, count } => counted("draw", count, Some(side)),
        Effect::Discard { side, count } => counted("discard", count, Some(side)),
        Effect::Damage { side, count } => counted("damage", count, Some(side)),
        Effect::Mill { side, count } => counted("mill", count, Some(side)),
        Effect::Pay { energy } => counted("pay", energy, None),
        Effect::Discount { energy, .. } => object([("discount", number(Some(energy))), for_each]),
        Effect::Heal { count } => counted("heal", count, None),
        Effect::Flip { count } => counted("flip", count, None),
        Effect::Recover { count, filter } => fetching("recover", count, filter),
        Effect::Search { count, filter } => fetching("search", count, filter),
        Effect::Power { amount, until, target: cards, .. } => object([
            ("power", number(Some(amount))),
            ("until", word(DURATIONS, unless(Until::Turn, *until))),
            ("target", target(cards)),
            for_each,
        ]),
        Effect::Grant { keyword, target: cards } => {
            object([("grant", word(KEYWORDS, Some(*keyword))), ("target", target(cards))])
        }
        Effect::Spin(cards) => aimed("spin", cards),
        Effect::Respin(cards) => aimed("respin", cards),
        Effect::Destroy(cards) => aimed("destroy", cards),
        Effect::Return(cards) => aimed("return", cards),
        Effect::Retreat(cards) => aimed("retreat", cards),
    }
}

fn target(target: &Target) -> Option<String> {
    let (cards, count) = match target {
        Target::This => return text("this"),
        Target::Foe => return text("foe"),
        Target::That => return text("that"),
        Target::Chosen { count, filter } => (filter, number(Some(count))),
        Target::All(filter) => (filter, text("all")),
    };
    Some(object(filter(cards, Side::Any, Zone::F).into_iter().chain([("count", count)])))
}

fn filter(filter: &Filter, default_side: Side, default_zone: Zone) -> [Pair; 14] {
    let part = |part: &Filter| object(self::filter(part, part.side, part.zone));
    let range = |range| unless(Bounds::default(), range).map(|range| object(bounds(range)));
    [
        ("side", word(SIDES, unless(default_side, filter.side))),
        ("zone", word(ZONES, unless(default_zone, filter.zone))),
        ("type", word(CARD_TYPES, filter.card_type)),
        ("element", word(ELEMENTS, filter.element)),
        ("tag", filter.tag.as_deref().map(quote)),
        ("class", filter.class.as_deref().map(quote)),
        ("name", filter.name.as_deref().map(quote)),
        ("skill", filter.skill.as_deref().map(quote)),
        ("spun", number(filter.spun)),
        ("power", range(filter.power)),
        ("energy", range(filter.energy)),
        ("other", number(unless(false, filter.other))),
        ("and", list(&filter.all_of, part)),
        ("or", list(&filter.any_of, part)),
    ]
}

fn bounds(bounds: Bounds) -> [Pair; 2] {
    [("at_least", number(bounds.at_least)), ("at_most", number(bounds.at_most))]
}
