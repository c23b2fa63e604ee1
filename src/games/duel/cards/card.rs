use super::ability::Ability;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CardType {
    #[default]
    Fighter,
    Tactics,
    FirstEnergy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Nature,
    Fire,
    Aqua,
    Dark,
    /// Pays for anything.
    Fene,
}

/// An entry of the card list. An empty string means none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub id: String,
    pub pictures_path: String,
    pub card_type: CardType,
    pub name: String,
    pub name_en: String,
    pub furigana: String,
    pub class: String,
    pub effects: String,
    pub effects_en: String,
    pub flavor_text: String,
    pub flavor_text_en: String,
    pub rising_from: String,
    pub element: Option<Element>,
    pub pack_info: String,
    pub energy_color: String,
    pub tags: Vec<String>,
    pub skills: Vec<String>,
    pub energy: Option<u32>,
    pub power: Option<u32>,
    pub required_energy: Option<u32>,
    pub rarity: Option<u32>,
    pub abilities: Vec<Ability>,
}

pub(super) fn is_guard(skill: &str) -> bool {
    skill == "ガード" || skill.eq_ignore_ascii_case("guard")
}

impl Card {
    /// Its name, or its id if it has none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// What it supplies in the S zone.
    pub fn energy(&self) -> u32 {
        self.energy.unwrap_or(0)
    }

    pub fn power(&self) -> u32 {
        self.power.unwrap_or(0)
    }

    pub fn element(&self) -> Element {
        self.element.unwrap_or(Element::Fene)
    }

    /// What it takes to play from the hand.
    pub fn cost(&self) -> u32 {
        match self.card_type {
            CardType::Fighter => self.energy(),
            CardType::Tactics => self.required_energy.unwrap_or(0),
            CardType::FirstEnergy => 0,
        }
    }

    pub fn can_guard(&self) -> bool {
        self.card_type == CardType::Fighter && self.has_skill("guard")
    }

    pub fn has_skill(&self, wanted: &str) -> bool {
        self.skills.iter().any(|skill| skill == wanted || (is_guard(skill) && is_guard(wanted)))
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name == name || self.name_en == name
    }

    /// It has text that no ability stands behind, so the server does not enforce it.
    pub fn is_unenforced(&self) -> bool {
        self.has_text() && self.abilities.is_empty()
    }

    /// Whether its designer wrote one, in either language.
    pub fn has_text(&self) -> bool {
        !(self.effects.is_empty() && self.effects_en.is_empty())
    }
}
