//! Words for a caller that asks for them with the metadata `accept-language`.

use std::{collections::BTreeMap, sync::Arc};

use prost::Message;
use tonic::Request;

use crate::{
    engine::words::Language,
    hall::Page,
    wire::{
        pb,
        words::{Narrator, Wording},
    },
};

/// The rest of a longer list of languages is not read.
const MOST_LANGUAGES: usize = 16;

/// Each game's words, by its kind.
#[derive(Clone)]
pub struct Wordings(Arc<BTreeMap<i32, Arc<dyn Wording>>>);

impl FromIterator<(i32, Arc<dyn Wording>)> for Wordings {
    fn from_iter<I: IntoIterator<Item = (i32, Arc<dyn Wording>)>>(wordings: I) -> Self {
        Self(Arc::new(wordings.into_iter().collect()))
    }
}

impl Wordings {
    pub fn asked_by<T>(&self, request: &Request<T>) -> AskedWords {
        let lists = request.metadata().get_all("accept-language");
        let ranges = lists.iter().filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(','));
        AskedWords(best_language(ranges).map(|language| (self.clone(), language)))
    }

    /// A caller that asks for no language gets this in English.
    pub fn describe_kind(&self, info: &mut pb::GameKindInfo, asked: &AskedWords) {
        let language = asked.0.as_ref().map_or(Language::English, |(_, language)| *language);
        if let Some(narrator) = self.narrator(info.kind, language) {
            narrator.describe_kind(info);
        }
    }

    fn narrator(&self, kind: i32, language: Language) -> Option<Narrator<'_>> {
        Some(Narrator { wording: &**self.0.get(&kind)?, language })
    }
}

/// `None` if no language is named: Node's `fetch` sends `*` by itself.
fn best_language<'a>(ranges: impl Iterator<Item = &'a str>) -> Option<Language> {
    let mut ranges = ranges.take(MOST_LANGUAGES).peekable();
    ranges.peek()?;
    let mut named = accept_language::parse_with_quality(&ranges.collect::<Vec<_>>().join(","));
    named.retain(|(tag, _)| tag != "*");
    let mut acceptable = named.iter().filter(|(_, quality)| *quality > 0.0);
    (!named.is_empty()).then(|| acceptable.find_map(|(tag, _)| Language::from_tag(tag)).unwrap_or_default())
}

/// What one call asks for. If that is nothing, every method leaves its message as it is.
#[derive(Clone)]
pub struct AskedWords(Option<(Wordings, Language)>);

impl AskedWords {
    pub fn view(&self, mut view: pb::View) -> pb::View {
        self.step(&mut [], Some(&mut view));
        view
    }

    /// Some events, with the view after them.
    pub fn step(&self, events: &mut [pb::Event], view: Option<&mut pb::View>) {
        if let (Some((wordings, language)), Some(view)) = (&self.0, view)
            && let Some(narrator) = wordings.narrator(view.kind, *language)
        {
            narrator.describe_events(events, view);
            narrator.describe_view(view);
        }
    }

    /// Words count towards a page's bytes, so the page may end sooner.
    pub async fn replay(&self, mut page: pb::GetReplayResponse) -> pb::GetReplayResponse {
        if self.0.is_none() {
            return page;
        }
        let mut bytes = 0;
        for (at, step) in page.steps.iter_mut().enumerate() {
            self.step(&mut step.events, step.view.as_mut());
            bytes += step.encoded_len();
            if at > 0 && bytes > Page::BYTES {
                // A replay's page token is the version at which the page starts.
                page.next_page_token = step.view.as_ref().map_or(0, |view| view.version).to_string();
                page.steps.truncate(at);
                break;
            }
            tokio::task::yield_now().await;
        }
        page
    }
}
