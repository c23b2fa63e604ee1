//! Why cards cannot be used, and what actions would lead to.

use super::capitalise;
use crate::wire::pb;

#[derive(Default)]
pub struct Guidance {
    pub reasons: Vec<pb::CardReason>,
    pub forecasts: Vec<pb::Forecast>,
}

/// A card that no legal action uses.
pub struct Unusable<Why> {
    pub why: Why,
    /// As in `CardReason.cards`.
    pub card: String,
    pub name: String,
}

impl Guidance {
    /// Adds a reason for each different `why` among the cards. `after` is as in `CardReason`.
    pub fn explain<Why: PartialEq>(
        &mut self,
        after: &str,
        cards: impl IntoIterator<Item = Unusable<Why>>,
        word: impl Fn(&Why) -> String,
    ) {
        let (first, mut worded) = (self.reasons.len(), Vec::new());
        for Unusable { why, card, name } in cards {
            let at = worded.iter().position(|other| *other == why).unwrap_or(worded.len());
            if at == worded.len() {
                let text = capitalise(&word(&why));
                self.reasons.push(pb::CardReason { after: after.to_owned(), text, ..Default::default() });
                worded.push(why);
            }
            self.reasons[first + at].cards.push(card);
            self.reasons[first + at].names.push(name);
        }
    }
}
