//! The words of a game whose views, actions and events travel as JSON.

use serde::de::DeserializeOwned;

use super::{Guidance, Scene, Unusable, Wording, contained, layout};
use crate::{
    engine::{
        Game,
        layout::{Arrange, Face, Layout},
        words::{Catalogue, Language, Reader, Words},
    },
    wire::pb::{self, event::Detail},
};

pub type JsonWordingOf<G> = JsonWording<<G as Game>::View, <G as Game>::Action, <G as Game>::Event>;

/// It reads the JSON back into the game's types, so the game's code is given no more than its reader has.
pub struct JsonWording<View, Action, Event> {
    pub(super) catalogue: Catalogue,
    pub(super) phrases: Option<Phrases<View, Action, Event>>,
    pub(super) arrange: Option<fn(&View, &Reader) -> Layout<Action>>,
    /// In English and in Japanese.
    rules: [&'static str; 2],
}

/// The functions of [`Words`].
pub(super) struct Phrases<View, Action, Event> {
    pub event: fn(&Event, &View, &Reader) -> String,
    pub action: fn(&Action, &View, &Reader) -> String,
    pub question: fn(&View, &Reader) -> String,
    pub reason: fn(&Action, &View, &Reader) -> Option<String>,
    pub text: fn(&View, &Reader) -> Option<String>,
}

impl<View, Action, Event> Default for JsonWording<View, Action, Event> {
    /// No words and no layout.
    fn default() -> Self {
        Self { catalogue: Catalogue::new("", Some("")), phrases: None, arrange: None, rules: [""; 2] }
    }
}

impl<View, Action, Event> JsonWording<View, Action, Event> {
    /// Panics if one of the game's catalogues is not valid Fluent.
    pub fn with_words<G: Words<View = View, Action = Action, Event = Event>>(self) -> Self {
        let phrases =
            Phrases { event: G::event, action: G::action, question: G::question, reason: G::reason, text: G::text };
        Self { catalogue: Catalogue::new(G::ENGLISH, G::JAPANESE), phrases: Some(phrases), ..self }
    }

    pub fn with_layout<G: Arrange<View = View, Action = Action>>(self) -> Self {
        Self { arrange: Some(G::layout), ..self }
    }

    /// The rules page in one language, in Markdown.
    pub fn with_rules(mut self, language: Language, page: &'static str) -> Self {
        self.rules[usize::from(language == Language::Japanese)] = page;
        self
    }
}

fn view<View: DeserializeOwned>(scene: &Scene) -> Option<View> {
    let Some(pb::view::Table::Json(json)) = &scene.view.table else { return None };
    serde_json::from_str(json).ok()
}

fn action<Action: DeserializeOwned>(action: &pb::Action) -> Option<Action> {
    let Some(pb::action::Action::Json(json)) = &action.action else { return None };
    serde_json::from_str(json).ok()
}

impl<View, Action, Event> Wording for JsonWording<View, Action, Event>
where
    View: DeserializeOwned,
    Action: DeserializeOwned + PartialEq,
    Event: DeserializeOwned,
{
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn rules(&self, language: Language) -> &str {
        language.pick(self.rules[0], self.rules[1])
    }

    fn sentences(&self, scene: &Scene, events: &[&Detail]) -> Vec<Option<String>> {
        let Some((phrases, view)) = self.phrases.as_ref().zip(view(scene)) else { return Vec::new() };
        let sentence = |event: &Detail| {
            let Detail::Json(json) = event else { return None };
            Some((phrases.event)(&serde_json::from_str(json).ok()?, &view, &scene.reader))
        };
        events.iter().map(|event| contained(|| sentence(event))).collect()
    }

    fn labels(&self, scene: &Scene, legal: &[pb::Action]) -> Vec<Option<String>> {
        let Some((phrases, view)) = self.phrases.as_ref().zip(view(scene)) else { return Vec::new() };
        legal.iter().map(|legal| Some((phrases.action)(&action(legal)?, &view, &scene.reader))).collect()
    }

    fn question(&self, scene: &Scene) -> Option<String> {
        Some((self.phrases.as_ref()?.question)(&view(scene)?, &scene.reader))
    }

    fn guidance(&self, scene: &Scene) -> Guidance {
        let mut guidance = Guidance::default();
        let Some((phrases, arrange)) = self.phrases.as_ref().zip(self.arrange) else { return guidance };
        let Some(view) = view(scene) else { return guidance };
        let legal: Vec<Action> = scene.legal().iter().filter_map(action).collect();
        let reason = |face: &Face<Action>| {
            let is_usable = face.actions.iter().any(|action| legal.contains(action));
            face.actions.iter().filter(|_| !is_usable).find_map(|action| (phrases.reason)(action, &view, &scene.reader))
        };
        let layout = arrange(&view, &scene.reader);
        let faces = (layout.zones.iter().enumerate())
            .flat_map(|(zone, cards)| cards.faces.iter().enumerate().map(move |(at, face)| (zone, at, face)));
        let unusable = faces.filter_map(|(zone, at, face)| {
            let name = if face.name.is_empty() { "?" } else { &face.name };
            Some(Unusable { why: reason(face)?, card: format!("{zone}:{at}"), name: format!("{name}{}", face.suit) })
        });
        guidance.explain("", unusable, String::clone);
        guidance
    }

    fn draw(&self, scene: &Scene) -> Option<Vec<String>> {
        let text = (self.phrases.as_ref()?.text)(&view(scene)?, &scene.reader)?;
        Some(text.lines().map(super::capitalise).collect())
    }

    fn layout(&self, scene: &Scene) -> Option<pb::Layout> {
        let arranged = self.arrange?(&view(scene)?, &scene.reader);
        Some(layout::to_wire(arranged, &scene.legal().iter().map(action).collect::<Vec<_>>()))
    }
}

/// The same JSON, with a line for each field of an object.
pub fn lines(json: &str) -> Vec<String> {
    let Ok(serde_json::Value::Object(fields)) = serde_json::from_str(json) else { return vec![json.to_owned()] };
    let fields = fields.into_iter().map(|(name, value)| format!("  {}: {value}", serde_json::Value::String(name)));
    format!("{{\n{}\n}}", fields.collect::<Vec<_>>().join(",\n")).lines().map(str::to_owned).collect()
}
