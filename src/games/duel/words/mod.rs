//! Energy Duel in words. The texts of the cards come from the card list, which is public.

pub(super) mod ask;
pub(super) mod card;
mod draw;
mod forecast;
mod futility;
mod lookahead;
mod tell;
mod why;

use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use crate::{
    engine::{
        Game, Viewer,
        words::{Catalogue, Language},
    },
    games::duel::{Belief, Duel, Prior, cards::CardList},
    wire::{
        Wire,
        pb::{self, DuelEvent, DuelPhase, DuelView, duel_action::Action, event::Detail},
        words::{Guidance, Scene, Wording},
    },
};

/// The card list, by id.
type Cards = BTreeMap<String, pb::Card>;

pub struct DuelWording {
    cards: LazyLock<Cards, Box<dyn FnOnce() -> Cards + Send>>,
    /// The same cards as the rules read them. A client has none.
    prior: Prior,
}

/// A scene with the card list.
#[derive(Clone, Copy)]
pub struct DuelScene<'a> {
    scene: &'a Scene<'a>,
    pub cards: &'a Cards,
    prior: &'a Prior,
}

impl DuelScene<'_> {
    /// A position that gives the view, so that the rules can be asked about it. Its hidden cards are stand-ins.
    /// There is none if the game began with cards that the list no longer has as they were.
    fn position(self) -> Option<Duel> {
        let viewer = self.reader.seat().map_or(Viewer::Spectator, Viewer::Seat);
        let position =
            Belief::stand_in_position(&Duel::view_from_wire(self.view, viewer, self.prior).ok()?, self.prior)?;
        (self.view.table.as_ref() == Some(&Duel::view_to_wire(&position.view(viewer)))).then_some(position)
    }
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
        let prior = Prior::new(&list);
        Self { prior, ..Self::listing(move || list.cards().iter().map(|card| pb::Card::from(&**card)).collect()) }
    }

    /// The cards are listed when the first words are asked for.
    pub(super) fn listing(list: impl FnOnce() -> Vec<pb::Card> + Send + 'static) -> Self {
        let by_id = || list().into_iter().map(|card| (card.id.clone(), card)).collect();
        Self { cards: LazyLock::new(Box::new(by_id)), prior: Prior::default() }
    }

    pub(super) fn scene<'a>(&'a self, scene: &'a Scene<'a>) -> DuelScene<'a> {
        DuelScene { scene, cards: &self.cards, prior: &self.prior }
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

    fn guidance(&self, scene: &Scene) -> Guidance {
        let (mut guidance, scene) = (Guidance::default(), self.scene(scene));
        let Some((table, seat)) = table(&scene).zip(scene.reader.seat()) else { return guidance };
        if scene.legal().is_empty() || table.turn == 0 {
            why::explain_wait(scene, table, &mut guidance);
        } else if let Some(duel) = scene.position() {
            let mut legal = Vec::new();
            duel.legal_actions(seat, &mut legal);
            // They differ if an ability has changed since the game began.
            if legal.iter().map(|&action| duel.action_to_wire(seat, action)).eq(scene.legal().iter().cloned()) {
                why::explain(scene, table, &duel, seat, &mut guidance);
                guidance.forecasts = forecast::forecasts(scene, &duel, seat, &legal);
            }
        }
        guidance
    }

    /// Everyone can see whether an X-skill can be used. A search that finds nothing, or a main phase with nothing to
    /// play, is still asked: a quick answer would tell of the deck or the hand.
    fn is_formality(&self, scene: &Scene) -> bool {
        table(scene).is_some_and(|table| table.phase() == DuelPhase::XSkill)
            && matches!(scene.legal(), [only] if action(only) == Some(&Action::Decline(())))
    }

    fn draw(&self, scene: &Scene) -> Option<Vec<String>> {
        Some(draw::draw(self.scene(scene), table(scene)?))
    }

    fn notes(&self, scene: &Scene) -> Vec<String> {
        let Some(table) = table(scene) else { return Vec::new() };
        let legal = scene.legal().iter().filter_map(action);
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
