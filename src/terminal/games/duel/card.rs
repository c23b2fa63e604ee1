//! A card as a name, as a row and in full.

use console::{Color, style};

use crate::{
    terminal::{
        clean,
        dialog::{distinct, excerpt},
        input::fold,
        paint,
        scene::Scene,
        words::{Both, list, say},
    },
    wire::pb::{Card, CardType, DuelCard, DuelSide, DuelView, Element, view::Table},
};

/// The most cards that a search by name shows in full.
const MOST_IN_FULL: usize = 3;

fn either(en: &str, ja: &str) -> String {
    clean(Both { en, ja }.pick())
}

pub fn is_known(card: &DuelCard) -> bool {
    !card.card_id.is_empty()
}

pub fn name(card: &DuelCard) -> String {
    match either(&card.name_en, &card.name) {
        _ if !is_known(card) => say!("duel-unknown-card"),
        name if name.is_empty() => clean(&card.card_id),
        name => tint(card.element(), &name),
    }
}

pub fn tint(element: Element, text: &str) -> String {
    let colour = match element {
        Element::Nature => Color::Green,
        Element::Fire => Color::Red,
        Element::Aqua => Color::Cyan,
        Element::Dark => Color::Magenta,
        Element::Fene | Element::Unspecified => return text.to_owned(),
    };
    style(text).fg(colour).to_string()
}

/// As `FIRE 3`.
pub fn energy(element: Element, amount: u32) -> String {
    say!("duel-energy", element = element.as_str_name(), amount = amount)
}

/// The card's rules text, on one line.
pub fn effects(scene: Scene, card: &DuelCard) -> String {
    let text =
        scene.cards.get(&card.card_id).map_or("", |card| Both { en: &card.effects_en, ja: &card.effects }.pick());
    let text = clean(&text.lines().collect::<Vec<_>>().join(" "));
    if card.unenforced { say!("duel-unenforced", text = text) } else { text }
}

/// Name, energy, power and states. In the hand the energy is the cost.
pub fn row(scene: Scene, card: &DuelCard) -> Vec<String> {
    if !is_known(card) {
        return vec![paint::dim(&name(card))];
    }
    let in_hand = card.handle == 0;
    let strength = match card.card_type() {
        CardType::Fighter => card.power.to_string(),
        CardType::Tactics => say!("duel-tactics"),
        CardType::FirstEnergy => say!("duel-first"),
        CardType::Unspecified => String::new(),
    };
    let states = [
        (card.guard, say!("duel-guard")),
        (card.spun, paint::alert(&say!("duel-spun"))),
        (card.sick && !card.haste, paint::alert(&say!("duel-sick"))),
        (card.face_down, paint::dim(&say!("duel-face-down"))),
        (card.destroyed, paint::alert(&say!("duel-destroyed"))),
        (card.chosen, say!("duel-chosen")),
        (in_hand && card.card_type() == CardType::Tactics, say!("duel-supplies", amount = card.energy)),
    ];
    let changes = (card.power_changes.iter())
        .map(|change| format!("{:+} ({})", change.amount, either(&change.source_name_en, &change.source_name)));
    let states: Vec<String> =
        states.into_iter().filter_map(|(holds, state)| holds.then_some(state)).chain(changes).collect();
    let has_text = if effects(scene, card).is_empty() { "" } else { "*" };
    let energy = energy(card.element(), if in_hand { card.cost } else { card.energy });
    vec![name(card) + has_text, energy, strength, states.join(" ")]
}

fn zones(side: &DuelSide) -> impl Iterator<Item = &DuelCard> {
    [&side.hand, &side.revealed_hand, &side.f_zone, &side.s_zone, &side.x_zone, &side.graveyard].into_iter().flatten()
}

/// The card with that handle, and its owner.
pub fn on_table(table: &DuelView, handle: u32) -> (u32, DuelCard) {
    let find = |(seat, side)| Some((seat, zones(side).find(|card| card.handle == handle)?.clone()));
    (0..).zip(&table.sides).find_map(find).unwrap_or_default()
}

/// A card of the hand or of the deck.
pub fn by_id(scene: Scene, table: &DuelView, id: &str) -> DuelCard {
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

/// The full text of the cards whose name has `wanted`. With none wanted, the rules text of all cards in sight.
pub fn card_text(scene: Scene, wanted: &str) -> Vec<String> {
    let Some(Table::Duel(table)) = &scene.view.table else { return vec![say!("duel-no-text")] };
    let in_sight: Vec<&DuelCard> = table.sides.iter().flat_map(zones).collect();
    if wanted.is_empty() {
        let texts = in_sight.iter().map(|card| (name(card), effects(scene, card))).filter(|(_, text)| !text.is_empty());
        let lines: Vec<String> = distinct(texts).into_iter().map(|(name, text)| format!("{name}: {text}")).collect();
        return if lines.is_empty() { vec![say!("duel-no-text")] } else { lines };
    }
    let names = |card: &Card| [&card.name, &card.name_en, &card.furigana, &card.id].map(|name| fold(name));
    // An exact name first, then a card in sight, then any.
    let nearness = |card: &Card| {
        (names(card).iter().any(|name| name == wanted), in_sight.iter().any(|seen| seen.card_id == card.id))
    };
    let mut found: Vec<&Card> =
        scene.cards.values().filter(|card| names(card).iter().any(|name| name.contains(wanted))).collect();
    let nearest = found.iter().map(|card| nearness(card)).max();
    found.retain(|card| Some(nearness(card)) == nearest);
    match found.len() {
        0 => vec![say!("duel-no-such-card", name = excerpt(wanted))],
        1..=MOST_IN_FULL => found.into_iter().flat_map(|card| in_full(scene, card)).collect(),
        count => {
            let names = list(found.iter().take(12).map(|card| either(&card.name_en, &card.name)));
            vec![say!("duel-many-cards", count = count, names = names)]
        }
    }
}

fn in_full(scene: Scene, card: &Card) -> Vec<String> {
    let base = scene.cards.values().find(|base| !card.rising_from.is_empty() && base.name == card.rising_from);
    let words = |words: &[String]| list(words.iter().map(|word| clean(word)));
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    let facts = [
        (say!("duel-fact-type"), say!("duel-type", kind = card.card_type().as_str_name())),
        (say!("duel-fact-energy"), energy(card.element(), card.energy())),
        (say!("duel-fact-cost"), number(card.required_energy)),
        (say!("duel-fact-power"), number(card.power)),
        (say!("duel-fact-skills"), words(&card.skills).replace("ガード", &say!("duel-guard"))),
        (say!("duel-fact-class"), clean(&card.card_class)),
        (say!("duel-fact-tags"), words(&card.tags)),
        (say!("duel-fact-rising"), either(base.map_or("", |base| &base.name_en), &card.rising_from)),
    ];
    let rows: Vec<_> = facts
        .into_iter()
        .filter(|(_, fact)| !fact.is_empty())
        .map(|(title, fact)| vec![paint::dim(&title), fact])
        .collect();
    let mut body = paint::align(&rows);
    body.extend(Both { en: &card.effects_en, ja: &card.effects }.pick().lines().map(clean));
    body.extend(
        Both { en: &card.flavor_text_en, ja: &card.flavor_text }.pick().lines().map(|line| paint::dim(&clean(line))),
    );
    let title =
        say!("duel-card-title", name = either(&card.name_en, &card.name), reading = either(&card.name, &card.furigana));
    std::iter::once(paint::bold(title.trim())).chain(body.into_iter().map(|line| format!("  {line}"))).collect()
}
