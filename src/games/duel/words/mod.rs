//! Energy Duel in words. The texts of the cards come from the card list, which is public.

pub(super) mod ask;
pub(super) mod card;
mod draw;
mod tell;

use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use crate::{
    engine::words::{Catalogue, Language},
    games::duel::cards::CardList,
    wire::{
        pb::{self, DuelEvent, DuelView, duel_action::Action, event::Detail},
        words::{Scene, Wording},
    },
};

/// The card list, by id.
type Cards = BTreeMap<String, pb::Card>;

pub struct DuelWording {
    cards: LazyLock<Cards, Box<dyn FnOnce() -> Cards + Send>>,
}

/// A scene with the card list.
#[derive(Clone, Copy)]
pub struct DuelScene<'a> {
    scene: &'a Scene<'a>,
    pub cards: &'a Cards,
}

impl<'a> Deref for DuelScene<'a> {
    type Target = Scene<'a>;

    fn deref(&self) -> &Scene<'a> {
        self.scene
    }
}

impl DuelWording {
    /// For a server with that card list.
    pub fn new(list: Arc<CardList>) -> Self {
        Self::listing(move || list.cards().iter().map(|card| pb::Card::from(&**card)).collect())
    }

    /// The cards are listed when the first words are asked for.
    pub(super) fn listing(list: impl FnOnce() -> Vec<pb::Card> + Send + 'static) -> Self {
        Self { cards: LazyLock::new(Box::new(|| list().into_iter().map(|card| (card.id.clone(), card)).collect())) }
    }

    pub(super) fn scene<'a>(&'a self, scene: &'a Scene<'a>) -> DuelScene<'a> {
        DuelScene { scene, cards: &self.cards }
    }
}

impl Wording for DuelWording {
    fn catalogue(&self) -> &Catalogue {
        static CATALOGUE: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::new(include_str!("en.ftl"), Some(include_str!("ja.ftl"))));
        &CATALOGUE
    }

    fn rules(&self, language: Language) -> &str {
        language.pick(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/duel.md")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/duel.ja.md")),
        )
    }

    fn sentences(&self, scene: &Scene, events: &[&Detail]) -> Vec<Option<String>> {
        let events: Option<Vec<_>> = events.iter().map(|detail| event(detail)).collect();
        tell::tell(self.scene(scene), &events.unwrap_or_default())
    }

    fn labels(&self, scene: &Scene, legal: &[pb::Action]) -> Vec<Option<String>> {
        legal.iter().map(|legal| Some(ask::label(self.scene(scene), table(scene)?, action(legal)?))).collect()
    }

    fn question(&self, scene: &Scene) -> Option<String> {
        ask::question(self.scene(scene), table(scene)?)
    }

    fn draw(&self, scene: &Scene) -> Option<Vec<String>> {
        Some(draw::draw(self.scene(scene), table(scene)?))
    }

    fn notes(&self, scene: &Scene) -> Vec<String> {
        let Some(table) = table(scene) else { return Vec::new() };
        let legal = scene.view.decision.iter().flat_map(|decision| &decision.legal_actions).filter_map(action);
        let scene = self.scene(scene);
        // A search offers cards that are not on the table.
        let offered = legal.filter_map(|action| {
            if let Action::ChooseCard(id) = action { Some(card::by_id(scene, table, id)) } else { None }
        });
        draw::notes(scene, table, &offered.collect::<Vec<_>>())
    }
}

pub fn table<'a>(scene: &Scene<'a>) -> Option<&'a DuelView> {
    if let Some(pb::view::Table::Duel(table)) = &scene.view.table { Some(table) } else { None }
}

pub fn action(action: &pb::Action) -> Option<&Action> {
    if let Some(pb::action::Action::Duel(action)) = &action.action { action.action.as_ref() } else { None }
}

pub fn event(detail: &Detail) -> Option<&DuelEvent> {
    if let Detail::Duel(event) = detail { Some(event) } else { None }
}
