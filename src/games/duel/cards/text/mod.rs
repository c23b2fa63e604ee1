//! A card's text, made from its abilities.

mod cards;

use std::{borrow::Cow, fmt::Display, sync::LazyLock};

use super::{
    Card, CardType,
    ability::{Ability, Effect, Filter, Keyword, Moment, Target, Until, Zone},
};
use crate::{
    engine::words::{Catalogue, Language},
    say,
};
use cards::Quantity;

impl Card {
    /// What its designer wrote in this language. If they wrote in neither, what its abilities say.
    pub fn text(&self, language: Language) -> Cow<'_, str> {
        match language {
            _ if !self.has_text() => self.explain(language).into(),
            Language::English => self.effects_en.as_str().into(),
            Language::Japanese => self.effects.as_str().into(),
        }
    }

    /// A line for each of its abilities.
    pub fn explain(&self, language: Language) -> String {
        let explain = |ability| Writer::new(language, self.card_type, ability).ability();
        self.abilities.iter().map(explain).collect::<Vec<_>>().join("\n")
    }
}

/// What one of an ability's options does, as the end of a sentence.
pub fn option(ability: &Ability, card_type: CardType, option: usize, language: Language) -> Option<String> {
    Some(Writer::new(language, card_type, ability).effects(ability.outcomes().nth(option)?))
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    language: Language,
    card_type: CardType,
    ability: &'a Ability,
    reads_printed_power: bool,
}

impl<'a> Writer<'a> {
    fn new(language: Language, card_type: CardType, ability: &'a Ability) -> Self {
        Self { language, card_type, ability, reads_printed_power: ability.when.is_standing() }
    }

    /// A variable that is empty leaves no gap, and a name with a line break starts no line.
    fn say(self, name: &str, variables: &[(&str, &dyn Display)]) -> String {
        static CATALOGUE: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::new(include_str!("en.ftl"), Some(include_str!("ja.ftl"))));
        let text = CATALOGUE.say(self.language, name, variables);
        text.split([' ', '\n']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn join(self, by: &str, items: impl IntoIterator<Item = String>) -> String {
        let both = |first, second| say!(self, "text-join", by = by, first = first, second = second);
        items.into_iter().reduce(both).unwrap_or_default()
    }

    fn ability(self) -> String {
        let Ability { when, newcomer, optional, condition, cost, options, .. } = self.ability;
        // The moment says "another" already.
        let moment = match newcomer {
            Some(filter) => {
                let card = self.kind(&Filter { other: false, ..filter.clone() }, Some(CardType::Fighter), false, "");
                say!(self, "text-other-summoned", side = format!("{:?}", filter.side), card = card)
            }
            None => say!(self, "text-moment", moment = format!("{when:?}"), this = self.this()),
        };
        let condition = condition.as_ref().map(|it| say!(self, "text-if", condition = self.condition(it)));
        let price = self.join("and", cost.iter().map(|cost| self.effect(cost)));
        let is_asked = !matches!(when, Moment::Main | Moment::XSkill);
        let terms = match (cost.is_empty(), is_asked) {
            (true, _) => (*optional && is_asked).then(|| say!(self, "text-optional")),
            (false, true) => Some(say!(self, "text-optional-cost", cost = price)),
            (false, false) => Some(say!(self, "text-cost", cost = price)),
        };
        let mut outcomes = self.ability.outcomes().map(|effects| self.effects(effects));
        let body = if options.is_empty() {
            outcomes.next().unwrap_or_default()
        } else {
            let numbered = (1..).zip(outcomes).map(|(at, does)| say!(self, "text-option", number = at, effects = does));
            say!(self, "text-one-of", options = self.join("option", numbered))
        };
        let (condition, terms) = (condition.unwrap_or_default(), terms.unwrap_or_default());
        say!(self, "text-ability", moment = moment, condition = condition, terms = terms, body = body)
    }

    fn effects(self, effects: &[Effect]) -> String {
        let by = if self.ability.when.is_standing() { "also" } else { "then" };
        self.join(by, effects.iter().map(|effect| self.effect(effect)))
    }

    fn effect(self, effect: &Effect) -> String {
        let count = effect.count().unwrap_or(0);
        let many = (effect.count() != Some(1)).to_string();
        let cards = match (effect.target(), effect.filter()) {
            (Some(Target::This), _) => self.this(),
            (Some(Target::Foe), _) => say!(self, "text-foe"),
            (Some(Target::That), _) => say!(self, "text-that"),
            (_, Some(filter)) => self.cards(filter, effect.count().map_or(Quantity::All, Quantity::Number)),
            (_, None) => say!(self, "text-count-cards", count = count),
        };
        let for_each = |filter: &Filter| {
            let cards = Self { reads_printed_power: true, ..self }.cards(filter, Quantity::Each);
            say!(self, "text-for-each", cards = cards, zone = format!("{:?}", filter.zone))
        };
        // Only a filter of any S card would seem to reach a first energy.
        let is_open = |filter: &Filter| filter.zone == Zone::S && filter.card_type.is_none();
        let but = if effect.filter().is_some_and(is_open) { say!(self, "text-no-first-energy") } else { String::new() };
        let each = effect.for_each().map(for_each).unwrap_or_default();
        let lasting = |until: Until| match self.ability.when.is_standing() {
            true => String::new(),
            false => say!(self, "text-until", until = format!("{until:?}")),
        };
        match effect {
            Effect::Draw { side, .. } => say!(self, "text-draw", side = format!("{side:?}"), cards = cards),
            Effect::Discard { side, .. } => say!(self, "text-discard", side = format!("{side:?}"), cards = cards),
            Effect::Damage { side, .. } => say!(self, "text-damage", side = format!("{side:?}"), count = count),
            Effect::Mill { side, .. } => say!(self, "text-mill", side = format!("{side:?}"), count = count),
            Effect::Pay { .. } => say!(self, "text-pay", count = count),
            Effect::Discount { .. } => say!(self, "text-discount", count = count, each = each),
            Effect::Heal { .. } => say!(self, "text-heal", count = count),
            Effect::Flip { .. } => say!(self, "text-flip", count = count),
            Effect::Recover { .. } => say!(self, "text-recover", cards = cards),
            Effect::Search { .. } => say!(self, "text-search", cards = cards, many = many),
            Effect::Power { amount, until, .. } => {
                let (amount, until) = (format!("{amount:+}"), lasting(*until));
                say!(self, "text-power", cards = cards, many = many, amount = amount, each = each, until = until)
            }
            Effect::Grant { keyword, .. } => {
                let until = lasting(if *keyword == Keyword::Guard { Until::Leaves } else { Until::Turn });
                say!(self, "text-grant", cards = cards, many = many, keyword = format!("{keyword:?}"), until = until)
            }
            Effect::Spin(_) => say!(self, "text-spin", cards = cards),
            Effect::Respin(_) => say!(self, "text-respin", cards = cards),
            Effect::Destroy(_) => say!(self, "text-destroy", cards = cards, but = but),
            Effect::Return(_) => say!(self, "text-return", cards = cards, many = many, but = but),
            Effect::Retreat(_) => say!(self, "text-retreat", cards = cards),
        }
    }

    fn this(self) -> String {
        say!(self, "text-this", kind = format!("{:?}", self.card_type))
    }
}
