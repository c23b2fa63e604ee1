//! Words and layouts on the wire. They are made from what a viewer has been sent, and from nothing else.

mod guidance;
mod json;
mod layout;
mod paint;
mod scene;
#[cfg(test)]
pub mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use guidance::{Guidance, Unusable};
pub use json::JsonWordingOf;
pub use paint::{Paint, align, pad, widest};
pub use scene::{Scene, clock, time_until};

use super::pb::{self, event::Detail};
use crate::{
    engine::words::{Catalogue, Language, mistakes},
    say,
    text::panic_message,
};

/// The words of any game. Where a method gives `None`, or panics, the JSON or a shared sentence stands in.
pub trait Wording: Send + Sync {
    fn catalogue(&self) -> &Catalogue;

    /// The rules page, in Markdown; empty if there is none.
    fn rules(&self, language: Language) -> &str;

    /// A sentence for each of these events, which are the game's own and belong to one step.
    fn sentences(&self, scene: &Scene, events: &[&Detail]) -> Vec<Option<String>>;

    /// A label for each of these legal actions.
    fn labels(&self, scene: &Scene, legal: &[pb::Action]) -> Vec<Option<String>>;

    fn question(&self, scene: &Scene) -> Option<String>;

    /// Why cards cannot be used, and what actions would lead to. It is asked only for a seat that is playing.
    fn guidance(&self, scene: &Scene) -> Guidance;

    /// The only legal action is not worth a question, and taking it at once gives nothing away.
    fn is_formality(&self, _: &Scene) -> bool {
        false
    }

    /// The table as lines, in the scene's paint. With `None` the layout is listed.
    fn draw(&self, scene: &Scene) -> Option<Vec<String>>;

    /// What a reader of the text could not otherwise look up, such as what the cards do.
    fn notes(&self, _: &Scene) -> Vec<String> {
        Vec::new()
    }

    fn layout(&self, _: &Scene) -> Option<pb::Layout> {
        None
    }
}

/// A game's words in one language, which it writes into the messages for a caller.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub wording: &'a dyn Wording,
    pub language: Language,
}

impl Narrator<'_> {
    /// Fills in the title, the goal, the rules page and the options' labels. A name stands in for a missing label.
    pub fn describe_kind(self, info: &mut pb::GameKindInfo) {
        info.title = self.message("title").unwrap_or_else(|| info.name.clone());
        info.goal = self.message("goal").unwrap_or_default();
        info.rules = self.wording.rules(self.language).to_owned();
        for option in &mut info.options {
            option.label = self.message(&format!("option-{}", option.name)).unwrap_or_else(|| option.name.clone());
        }
    }

    /// Fills in `words` and `layout`.
    pub fn describe_view(self, view: &mut pb::View) {
        let scene = self.scene(view);
        let layout = contained(|| self.wording.layout(&scene));
        let mut words = pb::ViewWords { text: self.text(&scene, layout.as_ref()), ..pb::ViewWords::default() };
        if let Some(pb::Decision { legal_actions, .. }) = &view.decision {
            let question = contained(|| self.wording.question(&scene));
            words.question = capitalise(&question.unwrap_or_else(|| say!(scene.shared(), "choose")));
            words.labels = self.labels(&scene, legal_actions);
            words.formality = contained(|| self.wording.is_formality(&scene));
        }
        if scene.is_playing() {
            let Guidance { reasons, forecasts } = contained(|| self.wording.guidance(&scene));
            (words.reasons, words.forecasts) = (reasons, forecasts);
        }
        (view.words, view.layout) = (Some(words), layout);
    }

    /// The label of an action that is legal in this view.
    pub fn label(self, view: &pb::View, action: &pb::Action) -> String {
        // A label may set its action apart from the others, and a legal action need not be among those listed.
        let mut legal = view.decision.as_ref().map(|decision| decision.legal_actions.clone()).unwrap_or_default();
        let at = legal.iter().position(|listed| listed == action).unwrap_or(legal.len());
        legal.extend((at == legal.len()).then(|| action.clone()));
        self.labels(&self.scene(view), &legal).swap_remove(at)
    }

    fn labels(self, scene: &Scene, legal: &[pb::Action]) -> Vec<String> {
        let mut labels = contained(|| self.wording.labels(scene, legal)).into_iter();
        let label = |action: &pb::Action| match (labels.next().flatten(), &action.action) {
            (Some(label), _) => capitalise(&label),
            (None, Some(pb::action::Action::Json(json))) => json.clone(),
            (None, _) => say!(scene.shared(), "unknown"),
        };
        legal.iter().map(label).collect()
    }

    /// Fills in each `sentence`. `view` is the one that is sent with the events.
    pub fn describe_events(self, events: &mut [pb::Event], view: &pb::View) {
        let mut scene = self.scene(view);
        let is_own = |event: &pb::Event| !matches!(event.detail, None | Some(Detail::Hall(_)));
        for run in events.chunk_by_mut(|one, next| one.version == next.version && is_own(one) && is_own(next)) {
            scene.turn_to(run[0].version);
            let details: Vec<&Detail> = run.iter().filter_map(|event| event.detail.as_ref()).collect();
            let mut sentences = match details[..] {
                [Detail::Hall(event)] => vec![scene.tell_hall(event)],
                _ => contained(|| self.wording.sentences(&scene, &details)),
            }
            .into_iter();
            for event in run {
                event.sentence = Some(match (sentences.next().flatten(), &event.detail) {
                    (Some(sentence), _) => capitalise(&sentence),
                    (None, Some(Detail::Json(json))) => json.clone(),
                    (None, _) => String::new(),
                });
            }
        }
    }

    pub fn introduction(self, view: &pb::View) -> String {
        self.scene(view).introduction(self.message("title").as_deref())
    }

    pub fn scene<'v>(self, view: &'v pb::View) -> Scene<'v> {
        Scene::new(view, self.wording.catalogue(), self.language)
    }

    fn message(self, name: &str) -> Option<String> {
        self.wording.catalogue().find(self.language, name, &[])
    }

    fn text(self, scene: &Scene, layout: Option<&pb::Layout>) -> String {
        let table = match (contained(|| self.wording.draw(scene)), layout, &scene.view.table) {
            (Some(lines), ..) => lines,
            (None, Some(layout), _) => layout::list(scene, layout),
            (None, None, Some(pb::view::Table::Json(json))) => json::lines(json),
            (None, None, _) => Vec::new(),
        };
        let introduction = vec![self.introduction(scene.view)];
        let parts = [introduction, table, contained(|| self.wording.notes(scene)), scene.status()];
        let parts = parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"));
        parts.collect::<Vec<_>>().join("\n\n")
    }
}

/// A fault in a game's words costs the reader those words, and nothing more. The panic hook logs it.
fn contained<T: Default>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        mistakes::note(|| format!("the words or the layout panic: {}", panic_message(&*panic)));
        T::default()
    })
}

/// "You" and "Your" at the start of each line. Names keep their own spelling.
pub fn capitalise(text: &str) -> String {
    let line = |line: &str| match line.trim_start().split([' ', ',', ':']).next() {
        Some("you" | "your") => line.replacen('y', "Y", 1),
        _ => line.to_owned(),
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Each value once, in the order of first appearance.
pub fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}
