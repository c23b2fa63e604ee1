//! A card as a name, as a row and by its text.

use console::{Color, Style};

use super::DuelScene;
use crate::{
    games::duel::cards::{Card, text},
    say,
    text::clean,
    wire::{
        pb::{CardType, DuelAbility, DuelCard, DuelDuration, DuelPowerChange, DuelSide, DuelView, Element},
        words::distinct,
    },
};

pub fn either(scene: DuelScene, en: &str, ja: &str) -> String {
    clean(scene.reader.language().pick(en, ja))
}

pub fn is_known(card: &DuelCard) -> bool {
    !card.card_id.is_empty()
}

pub fn name(scene: DuelScene, card: &DuelCard) -> String {
    match either(scene, &card.name_en, &card.name) {
        _ if !is_known(card) => say!(scene, "duel-unknown-card"),
        name if name.is_empty() => clean(&card.card_id),
        name => tint(scene, card.element(), &name),
    }
}

pub fn tint(scene: DuelScene, element: Element, text: &str) -> String {
    let colour = match element {
        Element::Nature => Color::Green,
        Element::Fire => Color::Red,
        Element::Aqua => Color::Cyan,
        Element::Dark => Color::Magenta,
        Element::Fene | Element::Unspecified => return text.to_owned(),
    };
    scene.paint.styled(Style::new().fg(colour), text)
}

/// As `FIRE 3`.
pub fn energy(scene: DuelScene, element: Element, amount: u32) -> String {
    say!(scene, "duel-energy", element = element.as_str_name(), amount = amount)
}

/// The card's rules text, on one line.
pub fn effects(scene: DuelScene, card: &DuelCard) -> String {
    let text =
        scene.cards.get(&card.card_id).map_or("", |card| scene.reader.language().pick(&card.effects_en, &card.effects));
    let text = clean(&text.lines().collect::<Vec<_>>().join(" "));
    if card.unenforced { say!(scene, "duel-unenforced", text = text) } else { text }
}

/// The text of one of a card's abilities. A designer's own text has no such parts, and is given whole.
pub fn ability(scene: DuelScene, card: &DuelCard, index: u32) -> String {
    let listed = scene.cards.get(&card.card_id).filter(|listed| listed.text_from_abilities);
    let line =
        listed.and_then(|it| scene.reader.language().pick(&it.effects_en, &it.effects).lines().nth(index as usize));
    line.map_or_else(|| effects(scene, card), clean)
}

/// An option's number and what it does. Only the number, if the card list no longer has it.
pub fn option(scene: DuelScene, of: Option<&DuelAbility>, option: u32) -> String {
    let worded = of.and_then(|ability| {
        let card = Card::try_from(scene.cards.get(&ability.card.as_ref()?.card_id)?.clone()).ok()?;
        let ability = card.abilities.get(ability.index as usize)?;
        text::option(ability, card.card_type, option as usize, scene.reader.language())
    });
    let text = clean(&worded.unwrap_or_default());
    say!(scene, "duel-option", number = u64::from(option) + 1, text = text).trim_end().to_owned()
}

/// Name, energy, power and states. In the hand the energy is the cost.
pub fn row(scene: DuelScene, card: &DuelCard) -> Vec<String> {
    if !is_known(card) {
        return vec![scene.paint.dim(&name(scene, card))];
    }
    let in_hand = card.handle == 0;
    let strength = match card.card_type() {
        CardType::Fighter => card.power.to_string(),
        CardType::Tactics => say!(scene, "duel-tactics"),
        CardType::FirstEnergy => say!(scene, "duel-first"),
        CardType::Unspecified => String::new(),
    };
    let states = [
        card.guard.then(|| say!(scene, "duel-guard")),
        card.unguardable.then(|| say!(scene, "duel-unguardable")),
        card.spun.then(|| scene.paint.alert(&say!(scene, "duel-spun"))),
        (card.sick && !card.haste).then(|| scene.paint.alert(&say!(scene, "duel-sick"))),
        card.face_down.then(|| scene.paint.dim(&say!(scene, "duel-face-down"))),
        card.destroyed.then(|| scene.paint.alert(&say!(scene, "duel-destroyed"))),
        card.chosen.then(|| say!(scene, "duel-chosen")),
        (in_hand && card.card_type() == CardType::Tactics).then(|| say!(scene, "duel-supplies", amount = card.energy)),
    ];
    let source = |change: &DuelPowerChange| match change.duration() {
        DuelDuration::Stay => say!(scene, "duel-lasting"),
        _ => either(scene, &change.source_name_en, &change.source_name),
    };
    let changes = card.power_changes.iter().map(|change| format!("{:+} ({})", change.amount, source(change)));
    let states: Vec<String> = states.into_iter().flatten().chain(changes).collect();
    let has_text = if effects(scene, card).is_empty() { "" } else { "*" };
    let energy = energy(scene, card.element(), if in_hand { card.cost } else { card.energy });
    vec![name(scene, card) + has_text, energy, strength, states.join(" ")]
}

pub fn zones(side: &DuelSide) -> impl Iterator<Item = &DuelCard> {
    [&side.hand, &side.revealed_hand, &side.f_zone, &side.s_zone, &side.x_zone, &side.graveyard].into_iter().flatten()
}

/// The card with that handle, and its owner.
pub fn on_table(table: &DuelView, handle: u32) -> (u32, DuelCard) {
    let find = |(seat, side)| Some((seat, zones(side).find(|card| card.handle == handle)?.clone()));
    (0..).zip(&table.sides).find_map(find).unwrap_or_default()
}

/// A card of the hand or of the deck.
pub fn by_id(scene: DuelScene, table: &DuelView, id: &str) -> DuelCard {
    let in_hand = table.sides.iter().flat_map(|side| &side.hand).find(|card| card.card_id == id);
    in_hand.cloned().unwrap_or_else(|| {
        let listed = scene.cards.get(id).cloned().unwrap_or_default();
        DuelCard {
            card_id: id.to_owned(),
            card_type: listed.card_type,
            element: listed.element,
            energy: listed.energy(),
            cost: if listed.card_type() == CardType::Tactics { listed.required_energy() } else { listed.energy() },
            power: listed.power(),
            name: listed.name,
            name_en: listed.name_en,
            ..DuelCard::default()
        }
    })
}

/// A line for each of these cards that has a rules text.
pub fn texts<'a>(scene: DuelScene, cards: impl IntoIterator<Item = &'a DuelCard>) -> Vec<String> {
    let texts = cards.into_iter().map(|card| (card, effects(scene, card))).filter(|(_, text)| !text.is_empty());
    distinct(texts.map(|(card, text)| format!("{}: {text}", name(scene, card))))
}
