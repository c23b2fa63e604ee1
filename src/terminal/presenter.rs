//! Any game as lines for the terminal: by its own screen, or else by its layout, or else by its text.

use super::{
    Emphasis, Screen, Screens, clean,
    dialog::{Asked, Choice, Dialog, Question},
    layout, paint,
    words::{language, list, say},
};
use crate::{
    client::{self, Client},
    engine::words::Catalogue,
    wire::{
        pb::{self, event::Detail, submit_action_request},
        words::{Narrator, Scene, distinct, widest},
    },
};

/// Labels up to this many columns stand side by side.
const SHORT_LABEL: usize = 20;

pub struct Presenter {
    info: pb::GameKindInfo,
    screen: Option<Box<dyn Screen>>,
}

impl Presenter {
    /// `client` asks for words in the player's language.
    pub async fn open(client: &Client, kind: i32, screens: &Screens) -> Result<Self, client::Error> {
        let info = client.game_kinds().await?.into_iter().find(|info| info.kind == kind).unwrap_or_default();
        let screen = match screens(kind) {
            Some(open) => Some(open(client).await?),
            None => None,
        };
        Ok(Self::new(info, screen))
    }

    pub fn new(mut info: pb::GameKindInfo, screen: Option<Box<dyn Screen>>) -> Self {
        if let Some(screen) = screen.as_deref().filter(|_| info.title.is_empty()) {
            narrator(screen).describe_kind(&mut info);
        }
        Self { info, screen }
    }

    /// Fills in the words that an older server does not send, for a game that has its screen here.
    pub fn complete(&self, view: &mut pb::View, events: &mut [pb::Event]) {
        if let Some(screen) = self.screen.as_deref().filter(|_| view.words.is_none()) {
            narrator(screen).describe_events(events, view);
            narrator(screen).describe_view(view);
        }
    }

    pub fn scene<'a>(&self, view: &'a pb::View) -> Scene<'a> {
        let catalogue = self.screen.as_ref().map_or(Catalogue::shared(), |screen| screen.wording().catalogue());
        let mut scene = Scene::new(view, catalogue, language());
        (scene.paint, scene.shows_clocks) = (paint::terminal(), true);
        scene
    }

    pub fn introduction(&self, view: &pb::View) -> String {
        self.scene(view).introduction(Some(title(&self.info)))
    }

    /// The game in a few lines, for someone who has never seen it.
    pub fn goal(&self, view: &pb::View) -> Vec<String> {
        let advice = self.screen.as_ref().and_then(|screen| screen.advice(&self.scene(view)));
        let columns = paint::terminal().columns.min(80);
        lines(&self.info.goal).chain(advice).flat_map(|line| paint::wrap(&line, columns)).collect()
    }

    /// The rules page, which is Markdown that reads well as it is.
    pub fn rules(&self) -> Vec<String> {
        if self.info.rules.is_empty() {
            vec![say!("no-rules")]
        } else {
            lines(&self.info.rules.replace("**", "")).collect()
        }
    }

    pub fn draw(&self, view: &pb::View) -> Vec<String> {
        let scene = self.scene(view);
        match (self.screen.as_ref().and_then(|screen| screen.wording().draw(&scene)), &view.layout, &view.words) {
            (Some(table), ..) => table,
            (None, Some(layout), _) => layout::draw(&scene, title(&self.info), layout),
            (None, None, Some(words)) => lines(&words.text).collect(),
            (None, None, None) => Vec::new(),
        }
    }

    /// The sentences of these events, but for the result, which belongs after the last table.
    pub fn log(&self, events: &[pb::Event]) -> Vec<String> {
        let tell = |event: &pb::Event| {
            let emphasis = match (&event.detail, &self.screen) {
                (Some(Detail::Hall(event)), _) if event.r#type() == pb::HallEventType::Finished => return Vec::new(),
                (Some(detail), Some(screen)) => screen.emphasis(detail),
                _ => Emphasis::Usual,
            };
            let mut told: Vec<String> = lines(event.sentence()).collect();
            if let Some(first) = told.first_mut() {
                match emphasis {
                    Emphasis::Faint => *first = paint::dim(first),
                    Emphasis::Usual => {}
                    Emphasis::Strong => *first = paint::bold(first),
                    Emphasis::Heading => *first = format!("\n{}", paint::bold(first)),
                }
            }
            told
        };
        events.iter().flat_map(tell).collect()
    }

    /// Asks until the player has put together an answer to the view's decision.
    pub fn choose(&self, view: &pb::View, dialog: &mut Dialog) -> Asked<submit_action_request::Choice> {
        let legal = legal(view);
        if let Some(asked) = self.screen.as_ref().and_then(|screen| screen.choose(&self.scene(view), legal, dialog)) {
            return Ok(submit_action_request::Choice::Action(pb::Action { action: Some(asked?) }));
        }
        let labels: Vec<String> = (0..legal.len()).map(|at| label(view, at)).collect();
        let question = view.words.as_ref().map(|words| &words.question).filter(|question| !question.is_empty());
        let title = question.map_or_else(|| say!("choose"), |question| lines(question).collect::<Vec<_>>().join("\n"));
        let compact = widest(&labels) <= SHORT_LABEL;
        let at = dialog.ask(Question { compact, ..Question::new(title, labels.into_iter().map(Choice::new)) })?;
        Ok(submit_action_request::Choice::Index(at as u32))
    }

    pub fn is_formality(&self, view: &pb::View) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.wording().is_formality(&self.scene(view)))
    }

    /// Each reason why cards cannot be used, over the names of those cards.
    pub fn reasons(&self, view: &pb::View) -> Vec<String> {
        let reasons = view.words.iter().flat_map(|words| &words.reasons).filter(|reason| reason.after.is_empty());
        let columns = paint::terminal().columns.saturating_sub(2);
        let explain = |reason: &pb::CardReason| {
            let names = list(distinct(reason.names.iter().map(|name| clean(name))));
            let names = paint::wrap(&names, columns).into_iter().map(|line| format!("  {line}"));
            lines(&reason.text).map(|line| paint::bold(&line)).chain(names).collect::<Vec<_>>()
        };
        let explained: Vec<String> = reasons.flat_map(explain).collect();
        if explained.is_empty() { vec![say!("no-reasons")] } else { explained }
    }

    pub fn look_up(&self, view: &pb::View, wanted: &str) -> Vec<String> {
        let found = self.screen.as_ref().map(|screen| screen.look_up(&self.scene(view), wanted));
        found.filter(|lines| !lines.is_empty()).unwrap_or_else(|| vec![say!("no-card-text")])
    }
}

fn narrator(screen: &dyn Screen) -> Narrator<'_> {
    Narrator { wording: screen.wording(), language: language() }
}

fn legal(view: &pb::View) -> &[pb::Action] {
    view.decision.as_ref().map_or(&[], |decision| &decision.legal_actions)
}

/// The server's text, cleaned.
fn lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(clean)
}

/// An older server gives only a game's name. It has not been cleaned.
fn title(info: &pb::GameKindInfo) -> &str {
    if info.title.is_empty() { &info.name } else { &info.title }
}

/// The label of the legal action at that position, on one line.
pub fn label(view: &pb::View, at: usize) -> String {
    let label = view.words.as_ref().and_then(|words| words.labels.get(at));
    label.map_or_else(|| say!("unknown"), |label| lines(label).collect::<Vec<_>>().join(" "))
}
