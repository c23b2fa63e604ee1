//! Words and layouts, as the server sends them in each language.

use rand::{RngExt, seq::IteratorRandom};

use super::{
    form::{Events, event_message, whole_view},
    subject::Subject,
    walk::{viewers, walk},
};
use crate::{
    engine::{
        Rng, Viewer,
        words::{Language, mistakes},
    },
    wire::{Kind, Wire, pb},
};

/// Words cost far more than a step, so a check looks at those of the first positions, and then at a few.
#[derive(Default)]
pub struct Selection(usize);

impl Selection {
    pub fn takes_next(&mut self, rng: &mut Rng) -> bool {
        self.0 += 1;
        self.0 <= 400 || rng.random_ratio(1, 64)
    }
}

struct Worded {
    sentences: Vec<String>,
    words: pb::ViewWords,
    layout: Option<pb::Layout>,
}

impl Worded {
    /// Of a position, and of the events that led to it.
    fn of<G: Wire>(kind: &Kind, (game, events): (&G, &Events<G>), viewer: Viewer, language: Language) -> Self {
        let told = events.iter().filter(|(audience, _)| audience.includes(viewer));
        let mut told: Vec<_> = told.map(|(_, event)| event_message::<G>(event)).collect();
        let (mut view, narrator) = (whole_view(game, viewer), kind.narrator(language));
        without_mistakes(|| {
            narrator.describe_events(&mut told, &view);
            narrator.describe_view(&mut view);
        });
        let sentences = told.into_iter().flat_map(|event| event.sentence).collect();
        Self { sentences, words: view.words.unwrap_or_default(), layout: view.layout }
    }
}

fn without_mistakes(work: impl FnOnce()) {
    let mut mistakes = mistakes::made_by(work);
    mistakes.dedup();
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

/// For two positions, with the events that led to each, which give `viewer` the same view and events.
pub fn assert_same_words<G: Wire>(kind: &Kind, pair: [(&G, &Events<G>); 2], viewer: Viewer) {
    for language in Language::ALL {
        let [one, other] = pair.map(|told| Worded::of(kind, told, viewer, language));
        let reader = format!("for {viewer:?} in {language:?}");
        assert_eq!(one.sentences, other.sentences, "a leak: the sentences differ {reader}");
        assert_eq!(one.words.question, other.words.question, "a leak: the question differs {reader}");
        assert_eq!(one.words.labels, other.words.labels, "a leak: the labels differ {reader}");
        assert_eq!(one.words.reasons, other.words.reasons, "a leak: the reasons differ {reader}");
        assert_eq!(one.words.forecasts, other.words.forecasts, "a leak: the forecasts differ {reader}");
        assert_eq!(one.layout, other.layout, "a leak: the layout differs {reader}");
        assert_eq!(one.words, other.words, "a leak: the text differs {reader}");
    }
}

/// Every message and variable that the game asks for is in each of its catalogues, and nothing panics.
pub fn check_completeness<G: Wire>(subject: &Subject<G>) {
    let (mut selection, mut events) = (Selection::default(), Vec::new());
    walk(subject, 4, |visit, rng| {
        let (game, kind) = (visit.game, &*visit.case.kind);
        if visit.step == 0 {
            G::deal(&visit.case.setup, visit.seed, &mut events);
            for language in Language::ALL {
                without_mistakes(|| kind.narrator(language).describe_kind(&mut kind.info()));
            }
        }
        if selection.takes_next(rng) || visit.step == 0 || visit.next.is_none() {
            let asked = visit.next.as_ref().map(|&(seat, _)| Viewer::Seat(seat));
            for viewer in viewers(game).choose(rng).into_iter().chain(asked) {
                for language in Language::ALL {
                    assert_usable(&Worded::of(kind, (game, &events), viewer, language), game.seat_count());
                }
            }
        }
        events.clear();
        if let Some((seat, action)) = visit.next.clone() {
            game.clone().apply(seat, action, &mut events);
        }
    });
}

fn assert_usable(Worded { words, layout, .. }: &Worded, seats: usize) {
    assert!(!words.labels.contains(&String::new()), "an action has an empty label: {:?}", words.labels);
    assert!(words.reasons.iter().all(|reason| !reason.text.is_empty()), "a reason is empty: {:?}", words.reasons);
    assert!(!words.formality || words.labels.len() == 1, "a formality offers a choice: {:?}", words.labels);
    let Some(pb::Layout { zones, counters }) = layout else { return };
    for seat in zones.iter().flat_map(|zone| zone.seat).chain(counters.iter().flat_map(|counter| counter.seat)) {
        assert!((seat as usize) < seats, "the layout gives something to seat {seat}, which does not exist");
    }
}
