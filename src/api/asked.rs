//! What a caller asks of its views by metadata: words, or a count in place of the legal actions.

use prost::Message;
use tonic::Request;

use crate::{
    engine::words::Language,
    hall::{LegalActions, Page},
    wire::{Kind, pb},
};

/// The rest of a longer list of languages is not read.
const MOST_LANGUAGES: usize = 16;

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
#[derive(Clone, Copy)]
pub struct Asked {
    pub language: Option<Language>,
    only_count: bool,
}

impl Asked {
    pub fn of<T>(request: &Request<T>) -> Self {
        let lists = request.metadata().get_all("accept-language");
        let ranges = lists.iter().filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(','));
        let only_count = request.metadata().get("legal-actions").is_some_and(|form| form == "count");
        Self { language: best_language(ranges), only_count }
    }

    /// What a view must start with. Words are made from the list.
    pub fn legal_actions(self) -> LegalActions {
        if self.only_count && self.language.is_none() { LegalActions::Counted } else { LegalActions::Listed }
    }

    pub fn with_message<T>(request: Request<T>) -> (Self, T) {
        (Self::of(&request), request.into_inner())
    }

    /// A caller that asks for no language gets this in English.
    pub fn describe_kind(self, kind: &Kind, info: &mut pb::GameKindInfo) {
        kind.narrator(self.language.unwrap_or_default()).describe_kind(info);
    }

    pub fn view(self, kind: &Kind, mut view: pb::View) -> pb::View {
        self.step(kind, &mut [], Some(&mut view));
        view
    }

    /// Some events, with the view after them.
    pub fn step(self, kind: &Kind, events: &mut [pb::Event], view: Option<&mut pb::View>) {
        let Some(view) = view else { return };
        if let Some(language) = self.language {
            kind.narrator(language).describe_events(events, view);
            kind.narrator(language).describe_view(view);
        }
        if let Some(decision) = view.decision.as_mut().filter(|_| self.only_count) {
            decision.legal_count += std::mem::take(&mut decision.legal_actions).len() as u32;
        }
    }

    /// Words count towards a page's bytes, so the page may end sooner.
    pub async fn replay(self, kind: &Kind, mut page: pb::GetReplayResponse) -> pb::GetReplayResponse {
        if self.language.is_none() && !self.only_count {
            return page;
        }
        let mut bytes = 0;
        for (at, step) in page.steps.iter_mut().enumerate() {
            self.step(kind, &mut step.events, step.view.as_mut());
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
