//! Cards, deck lists and their problems on the wire.

use crate::{
    engine::words::Language,
    games::duel::cards::{
        Card, CardType, DeckEntry, DeckList, Element, Note, NoteKind, ParsedDeck, Problem, Reason, abilities_from_json,
    },
    wire::pb,
};

impl From<CardType> for pb::CardType {
    fn from(card_type: CardType) -> Self {
        match card_type {
            CardType::Fighter => Self::Fighter,
            CardType::Tactics => Self::Tactics,
            CardType::FirstEnergy => Self::FirstEnergy,
        }
    }
}

impl From<Element> for pb::Element {
    fn from(element: Element) -> Self {
        match element {
            Element::Nature => Self::Nature,
            Element::Fire => Self::Fire,
            Element::Aqua => Self::Aqua,
            Element::Dark => Self::Dark,
            Element::Fene => Self::Fene,
        }
    }
}

impl From<&Card> for pb::Card {
    fn from(card: &Card) -> Self {
        Self {
            id: card.id.clone(),
            pictures_path: card.pictures_path.clone(),
            name: card.name.clone(),
            furigana: card.furigana.clone(),
            card_type: pb::CardType::from(card.card_type).into(),
            tags: card.tags.clone(),
            energy: card.energy,
            power: card.power,
            card_class: card.class.clone(),
            skills: card.skills.clone(),
            required_energy: card.required_energy,
            effects: card.text(Language::Japanese).into_owned(),
            flavor_text: card.flavor_text.clone(),
            element: pb::Element::from(card.element()).into(),
            pack_info: card.pack_info.clone(),
            rarity: card.rarity,
            energy_color: card.energy_color.clone(),
            rising_from: card.rising_from.clone(),
            name_en: card.name_en.clone(),
            effects_en: card.text(Language::English).into_owned(),
            flavor_text_en: card.flavor_text_en.clone(),
            unenforced: card.is_unenforced(),
            text_from_abilities: !card.has_text() && !card.abilities.is_empty(),
            abilities: card.abilities_json().unwrap_or_default(),
        }
    }
}

/// For a client that lists a server's cards.
impl TryFrom<pb::Card> for Card {
    type Error = String;

    fn try_from(card: pb::Card) -> Result<Self, String> {
        let card_type = CardType::from_word(card.card_type().as_str_name().trim_start_matches("CARD_TYPE_"));
        let card_type = card_type.ok_or("a card is of a type that this release does not know")?;
        let written = |text: String| if card.text_from_abilities { String::new() } else { text };
        Ok(Self {
            card_type,
            element: Element::from_word(card.element().as_str_name().trim_start_matches("ELEMENT_")),
            abilities: abilities_from_json(&card.abilities, card_type)?,
            id: card.id,
            pictures_path: card.pictures_path,
            name: card.name,
            name_en: card.name_en,
            furigana: card.furigana,
            class: card.card_class,
            effects: written(card.effects),
            effects_en: written(card.effects_en),
            flavor_text: card.flavor_text,
            flavor_text_en: card.flavor_text_en,
            rising_from: card.rising_from,
            pack_info: card.pack_info,
            energy_color: card.energy_color,
            tags: card.tags,
            skills: card.skills,
            energy: card.energy,
            power: card.power,
            required_energy: card.required_energy,
            rarity: card.rarity,
        })
    }
}

impl From<&DeckList> for pb::DeckList {
    fn from(list: &DeckList) -> Self {
        let entry = |entry: &DeckEntry| pb::DeckEntry { name: entry.name.clone(), count: entry.count };
        Self { cards: list.cards.iter().map(entry).collect(), first_energy: list.first_energy.clone() }
    }
}

impl From<pb::DeckList> for DeckList {
    fn from(list: pb::DeckList) -> Self {
        let entry = |entry: pb::DeckEntry| DeckEntry { name: entry.name, count: entry.count };
        Self { cards: list.cards.into_iter().map(entry).collect(), first_energy: list.first_energy }
    }
}

impl From<Reason> for pb::DeckProblemReason {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::UnknownCard => Self::UnknownCard,
            Reason::TooFewCards => Self::TooFewCards,
            Reason::TooManyCards => Self::TooManyCards,
            Reason::TooManyCopies => Self::TooManyCopies,
            Reason::FirstEnergyAmongCards => Self::FirstEnergyAmongCards,
            Reason::NoFirstEnergy => Self::NoFirstEnergy,
            Reason::SeveralFirstEnergies => Self::SeveralFirstEnergies,
            Reason::NotAFirstEnergy => Self::NotAFirstEnergy,
            Reason::FirstEnergyTooHigh => Self::FirstEnergyTooHigh,
            Reason::BadCount => Self::BadCount,
            Reason::Unread => Self::Unread,
        }
    }
}

impl From<Problem> for pb::DeckProblem {
    fn from(problem: Problem) -> Self {
        Self {
            message: problem.message,
            reason: pb::DeckProblemReason::from(problem.reason).into(),
            card: problem.card,
            count: problem.count,
            limit: problem.limit,
            line: problem.line.unwrap_or(0),
            suggestions: problem.suggestions,
        }
    }
}

impl From<Note> for pb::DeckNote {
    fn from(note: Note) -> Self {
        let kind = match note.kind {
            NoteKind::Sideboard => pb::DeckNoteKind::Sideboard,
            NoteKind::Title => pb::DeckNoteKind::Title,
            NoteKind::AfterGap => pb::DeckNoteKind::AfterGap,
        };
        Self { message: note.to_string(), kind: kind.into(), line: note.line, count: note.count }
    }
}

impl From<ParsedDeck> for pb::ParseDeckResponse {
    fn from(parsed: ParsedDeck) -> Self {
        Self {
            list: Some((&parsed.list).into()),
            problems: parsed.problems.into_iter().map(Into::into).collect(),
            notes: parsed.notes.into_iter().map(Into::into).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::duel::cards::CardList;

    #[test]
    fn every_field_of_a_card_crosses_the_wire() {
        for card in CardList::shipped().cards() {
            assert_eq!(Card::try_from(pb::Card::from(&**card)).as_ref(), Ok(&**card));
        }
    }

    #[test]
    fn text_without_an_ability_is_marked_unenforced() {
        let marked = |card| pb::Card::from(&card).unenforced;
        assert!(marked(Card { effects: "1枚引く。".into(), ..Card::default() }));
        assert!(marked(Card { effects_en: "Draw 1.".into(), ..Card::default() }));
        assert!(!marked(Card::default()));
    }
}
