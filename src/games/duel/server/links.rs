//! Sharing a stored deck by a link, and copying it.

use std::collections::HashSet;

use super::library::Library;
use crate::{
    community::Retry,
    hall::{Caller, no_such_deck, random_bytes},
    store::DeckRow,
    wire::{Cause, Reason, Result, pb},
};

const CODE_BYTES: usize = 16;

/// The code in a URL, or alone, with whatever a chat or a sentence has put around it.
fn code_in(link: &str) -> Option<String> {
    let mut words = link.rsplit(|letter: char| !letter.is_ascii_alphanumeric());
    let is_code = |word: &&str| word.len() == 2 * CODE_BYTES && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    words.find(is_code).map(str::to_ascii_lowercase)
}

/// `name`, or else the first of "name (2)", "name (3)" and so on that is free, cut to `longest` characters.
fn free_name(name: &str, taken: &HashSet<String>, longest: usize) -> String {
    let numbered = |number: usize| {
        let ending = if number == 1 { String::new() } else { format!(" ({number})") };
        let start: String = name.chars().take(longest.saturating_sub(ending.len())).collect();
        format!("{}{ending}", start.trim_end()).trim_start().to_owned()
    };
    (1..).map(numbered).find(|name| !taken.contains(name)).expect("only so many names are taken")
}

impl Library {
    pub async fn share_deck(&self, caller: &Caller, request: &pb::ShareDeckRequest) -> Result<String> {
        let retry = Retry::of("ShareDeck", &caller.signed_in()?.id, &request.request_id, request)?;
        self.set_link(caller, &request.deck_id, &hex::encode(random_bytes(CODE_BYTES)), &retry).await
    }

    pub async fn withdraw_link(&self, caller: &Caller, request: &pb::WithdrawDeckLinkRequest) -> Result<()> {
        let retry = Retry::of("WithdrawDeckLink", &caller.signed_in()?.id, &request.request_id, request)?;
        self.set_link(caller, &request.deck_id, "", &retry).await.map(drop)
    }

    async fn set_link(&self, caller: &Caller, id: &str, code: &str, retry: &Retry) -> Result<String> {
        let store = &self.hall.store;
        match store.set_deck_link(caller.player_id(), self.own_id(id)?, code, retry.receipt("")).await? {
            Some(code) => Ok(code),
            None => retry.answer_despite(store, no_such_deck()).await,
        }
    }

    pub async fn link(&self, caller: &Caller, id: &str) -> Result<String> {
        self.hall.store.deck_link(&caller.signed_in()?.id, self.own_id(id)?).await?.ok_or_else(no_such_deck)
    }

    /// Without its id, which would tell its age, and its revision.
    pub async fn shared_deck(&self, caller: &Caller, link: &str) -> Result<pb::Deck> {
        let row = match code_in(link) {
            Some(code) => self.hall.store.linked_deck(&code).await?,
            None => None,
        };
        let row = row.ok_or_else(|| {
            let refusal = Reason::NoSuchDeck.because("no deck has that link; it is incomplete, or has been withdrawn");
            refusal.caused_by(Cause::DeckLink, "")
        })?;
        self.own_deck(caller, DeckRow { id: String::new(), revision: 0, ..row }).await
    }

    pub async fn copy_shared_deck(&self, caller: &Caller, request: &pb::CopySharedDeckRequest) -> Result<pb::Deck> {
        let (store, player) = (&self.hall.store, caller.signed_in()?);
        let retry = Retry::of("CopySharedDeck", &player.id, &request.request_id, request)?;
        let picks_name = request.name.trim().is_empty();
        loop {
            // First, since the link may have ended after an earlier try.
            if let Some(id) = retry.answered(store).await? {
                return self.deck(caller, &id).await;
            }
            let shared = self.shared_deck(caller, &request.link).await?;
            let name = if picks_name {
                let taken = store.deck_names(&player.id).await?.into_iter().collect();
                free_name(&shared.name, &taken, self.limits.longest_name)
            } else {
                request.name.clone()
            };
            match self.add_deck(caller, &name, shared.list, &retry).await {
                // Another call of this player's has just taken it.
                Err(error) if picks_name && error.reason == Reason::NameTaken => {}
                added => return self.deck(caller, &added?.id).await,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_found_however_its_link_is_pasted() {
        let code = "0123456789abcdef0123456789abcdef";
        let url = format!("https://cards.example:8443/hall/#/shared-deck/{code}");
        for link in [code, &code.to_uppercase(), &url, &format!(" <{url}/>.\n"), &format!("見て「{url}」")] {
            assert_eq!(code_in(link).as_deref(), Some(code), "{link}");
        }
        for link in ["", &code[1..], &format!("{code}0"), "https://cards.example/#/shared-deck/"] {
            assert_eq!(code_in(link), None, "{link}");
        }
    }

    #[test]
    fn a_copys_name_takes_the_first_free_number_within_the_limit() {
        let taken = ["Burn", "Burn (2)", "烈火の突撃と守り"].map(str::to_owned).into();
        let names = ["Tide", "Burn", "烈火の突撃と守り"].map(|name| free_name(name, &taken, 8));
        assert_eq!(names, ["Tide", "Burn (3)", "烈火の突 (2)"]);
    }
}
