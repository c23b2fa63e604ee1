//! The command that shows what a card does.

use crate::{
    games::duel::words::{
        DuelScene,
        card::{either, energy, texts, zones},
    },
    say,
    terminal::{clean, dialog::excerpt, input::fold},
    wire::{
        pb::{Card, DuelCard, DuelView},
        words::align,
    },
};

/// The most cards that a search by name shows in full.
const MOST_IN_FULL: usize = 3;

/// The full text of the cards whose name has `wanted`. With none wanted, the rules text of all cards in sight.
pub fn look_up(scene: DuelScene, table: &DuelView, wanted: &str) -> Vec<String> {
    let in_sight: Vec<&DuelCard> = table.sides.iter().flat_map(zones).collect();
    if wanted.is_empty() {
        return texts(scene, in_sight);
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
        0 => vec![say!(scene, "duel-no-such-card", name = excerpt(wanted))],
        1..=MOST_IN_FULL => found.into_iter().flat_map(|card| in_full(scene, card)).collect(),
        count => {
            let names = scene.list(found.iter().take(12).map(|card| either(scene, &card.name_en, &card.name)));
            vec![say!(scene, "duel-many-cards", count = count, names = names)]
        }
    }
}

fn in_full(scene: DuelScene, card: &Card) -> Vec<String> {
    let base = scene.cards.values().find(|base| !card.rising_from.is_empty() && base.name == card.rising_from);
    let words = |words: &[String]| scene.list(words.iter().map(|word| clean(word)));
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    let facts = [
        (say!(scene, "duel-fact-type"), say!(scene, "duel-type", kind = card.card_type().as_str_name())),
        (say!(scene, "duel-fact-energy"), energy(scene, card.element(), card.energy())),
        (say!(scene, "duel-fact-cost"), number(card.required_energy)),
        (say!(scene, "duel-fact-power"), number(card.power)),
        (say!(scene, "duel-fact-skills"), words(&card.skills).replace("ガード", &say!(scene, "duel-guard"))),
        (say!(scene, "duel-fact-class"), clean(&card.card_class)),
        (say!(scene, "duel-fact-tags"), words(&card.tags)),
        (say!(scene, "duel-fact-rising"), either(scene, base.map_or("", |base| &base.name_en), &card.rising_from)),
    ];
    let rows: Vec<_> = facts
        .into_iter()
        .filter(|(_, fact)| !fact.is_empty())
        .map(|(title, fact)| vec![scene.paint.dim(&title), fact])
        .collect();
    let mut body = align(&rows);
    body.extend(scene.reader.language().pick(&card.effects_en, &card.effects).lines().map(clean));
    body.extend(
        scene
            .reader
            .language()
            .pick(&card.flavor_text_en, &card.flavor_text)
            .lines()
            .map(|line| scene.paint.dim(&clean(line))),
    );
    let title = say!(
        scene,
        "duel-card-title",
        name = either(scene, &card.name_en, &card.name),
        reading = either(scene, &card.name, &card.furigana)
    );
    std::iter::once(scene.paint.bold(title.trim())).chain(body.into_iter().map(|line| format!("  {line}"))).collect()
}
