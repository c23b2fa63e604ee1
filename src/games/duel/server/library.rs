//! Deck lists: the starters, players' own, and those that come with a request.

use std::sync::Arc;

use prost::Message;

use crate::{
    community::{Retry, checked_name},
    engine::words::Language,
    games::duel::{
        cards::{self, CardList, DeckFormat, DeckList, Starter},
        decks::sized,
    },
    hall::{Caller, Hall, Page, no_such_deck, random_bytes, saved_id, saved_list},
    store::{DeckRow, DeckSaved, unix_ms},
    wire::{
        Cause, Reason, Result,
        pb::{self, deck_choice},
    },
};

/// Few, since each may be as large as a request.
const DECKS_A_READ: i64 = 16;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of one player.
    pub decks: u32,
    pub longest_name: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { decks: 500, longest_name: 100 }
    }
}

pub struct Library {
    pub hall: Arc<Hall>,
    pub cards: Arc<CardList>,
    pub limits: Limits,
}

/// It is listed all the same, so that its owner can overwrite or delete it.
fn damaged_deck(row: DeckRow) -> pb::Deck {
    let problem = pb::DeckProblem {
        reason: pb::DeckProblemReason::Damaged.into(),
        message: "the stored list is damaged; overwrite the deck or delete it".to_owned(),
        ..Default::default()
    };
    let (list, problems) = (Some(pb::DeckList::default()), vec![problem]);
    pb::Deck { id: row.id, name: row.name, list, problems, revision: row.revision as u32, ..Default::default() }
}

fn starter_deck(starter: &Starter) -> pb::Deck {
    pb::Deck {
        id: starter.id.clone(),
        name: starter.name.clone(),
        name_en: starter.name_en.clone(),
        list: Some((&starter.list).into()),
        revision: 1,
        starter: true,
        problems: Vec::new(),
    }
}

impl Library {
    /// Finding the names near unknown cards can take a tenth of a second, so it is kept off the I/O threads.
    pub async fn with_cards<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce(&CardList) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let cards = self.cards.clone();
        self.hall.decks.judges.run(caller.share(), move || work(&cards)).await?
    }

    pub async fn parse_deck(&self, caller: &Caller, file: Vec<u8>) -> Result<pb::ParseDeckResponse> {
        self.with_cards(caller, move |cards| Ok(cards::parse_deck(&file, cards)?.into())).await
    }

    pub async fn export_deck(
        &self,
        caller: &Caller,
        list: DeckList,
        format: DeckFormat,
        language: Language,
    ) -> Result<String> {
        self.with_cards(caller, move |cards| {
            let list = if language == Language::English { cards.in_english(&list) } else { list };
            Ok(cards::export_deck(&list, format, cards))
        })
        .await
    }

    pub async fn check_deck(&self, caller: &Caller, list: Option<pb::DeckList>) -> Result<Vec<pb::DeckProblem>> {
        let list = sized(list.unwrap_or_default())?;
        let problems = self.with_cards(caller, move |cards| Ok(cards.resolve(&list).err())).await?;
        Ok(problems.into_iter().flatten().map(Into::into).collect())
    }

    /// Its problems are found anew each time, since the card list may have changed.
    pub async fn own_deck(&self, caller: &Caller, row: DeckRow) -> Result<pb::Deck> {
        let list = Some(saved_list(&row)?);
        let problems = self.check_deck(caller, list.clone()).await?;
        Ok(pb::Deck { id: row.id, name: row.name, list, problems, revision: row.revision as u32, ..Default::default() })
    }

    pub async fn deck(&self, caller: &Caller, id: &str) -> Result<pb::Deck> {
        match self.cards.starter(id) {
            Some(starter) => Ok(starter_deck(starter)),
            None => self.own_deck(caller, self.hall.decks.saved(caller, id).await?).await,
        }
    }

    pub async fn list_decks(&self, caller: &Caller, page: Page<'_>) -> Result<pb::ListDecksResponse> {
        let starters = self.cards.starters();
        let (starters, after) = match starters.iter().position(|starter| starter.id == page.token) {
            Some(last) => (&starters[last + 1..], ""),
            None if page.token.is_empty() => (starters, ""),
            None => (&[][..], saved_id(page.token).map_err(|_| Page::bad_token())?),
        };
        let mut decks: Vec<_> = starters.iter().map(starter_deck).collect();
        let (mut after, mut bytes) = (after.to_owned(), 0);
        'reading: while let Some(player) = &caller.player {
            let rows = self.hall.store.decks_after(&player.id, &after, DECKS_A_READ).await?;
            let is_last = rows.len() < DECKS_A_READ as usize;
            for row in rows {
                if page.is_overfull(decks.len(), bytes) {
                    break 'reading;
                }
                after.clone_from(&row.id);
                let deck = if saved_list(&row).and_then(sized).is_ok() {
                    self.own_deck(caller, row).await?
                } else {
                    damaged_deck(row)
                };
                bytes += deck.encoded_len();
                decks.push(deck);
            }
            if is_last {
                break;
            }
        }
        let (decks, next_page_token) = page.fill(decks.into_iter().map(|deck| (deck.id.clone(), deck)), |id| id);
        Ok(pb::ListDecksResponse { decks, next_page_token })
    }

    pub async fn create_deck(&self, caller: &Caller, request: pb::CreateDeckRequest) -> Result<pb::Deck> {
        let player = caller.signed_in()?;
        let retry = Retry::of("CreateDeck", &player.id, &request.request_id, &request)?;
        self.add_deck(caller, &request.name, request.list, &retry).await
    }

    pub async fn add_deck(
        &self,
        caller: &Caller,
        name: &str,
        list: Option<pb::DeckList>,
        retry: &Retry,
    ) -> Result<pb::Deck> {
        // The time comes first, so that decks are listed in the order in which they were made.
        let id = format!("{:012x}{}", unix_ms(), hex::encode(random_bytes(6)));
        let row = self.row_to_save(caller, id, name, list, 1).await?;
        let most = self.limits.decks.into();
        let saved = self.hall.store.add_deck(caller.player_id(), &row, most, retry.receipt(&row.id).as_ref()).await?;
        self.after_saving(caller, saved, row, retry).await
    }

    pub async fn update_deck(&self, caller: &Caller, request: pb::UpdateDeckRequest) -> Result<pb::Deck> {
        let player = caller.signed_in()?;
        let retry = Retry::of("UpdateDeck", &player.id, &request.request_id, &request)?;
        let deck = request.deck.ok_or_else(|| Reason::BadRequest.because("`deck` is missing"))?;
        self.hall.decks.saved(caller, self.own_id(&deck.id)?).await?;
        let row = self.row_to_save(caller, deck.id, &deck.name, deck.list, i64::from(deck.revision) + 1).await?;
        let saved = self.hall.store.update_deck(&player.id, &row, retry.receipt(&row.id).as_ref()).await?;
        self.after_saving(caller, saved, row, &retry).await
    }

    pub async fn delete_deck(&self, caller: &Caller, id: &str) -> Result<()> {
        let player = caller.signed_in()?;
        if self.hall.store.delete_deck(&player.id, self.own_id(id)?).await? { Ok(()) } else { Err(no_such_deck()) }
    }

    /// An id that could be that of a player's own deck.
    pub fn own_id<'a>(&self, id: &'a str) -> Result<&'a str> {
        match self.cards.starter(id) {
            Some(_) => Err(Reason::StarterDeck
                .because("a starter deck cannot be changed or shared, and has no record; store a copy of its list")),
            None => saved_id(id),
        }
    }

    async fn row_to_save(
        &self,
        caller: &Caller,
        id: String,
        name: &str,
        list: Option<pb::DeckList>,
        revision: i64,
    ) -> Result<DeckRow> {
        let (name, list) = (checked_name("deck", name, self.limits.longest_name)?, sized(list.unwrap_or_default())?);
        let list = self.with_cards(caller, move |cards| Ok(pb::DeckList::from(&cards.respell(&list)))).await?;
        Ok(DeckRow { id, name, list: list.encode_to_vec(), revision })
    }

    /// A retry is answered with the deck as its first try stored it.
    async fn after_saving(&self, caller: &Caller, saved: DeckSaved, row: DeckRow, retry: &Retry) -> Result<pb::Deck> {
        let most = self.limits.decks;
        let refusal = match saved {
            DeckSaved::Saved => {
                tracing::info!(deck_id = row.id, "deck list stored");
                return self.own_deck(caller, row).await;
            }
            DeckSaved::NameTaken => Reason::NameTaken
                .because(format!("you have a deck named {} already", crate::text::quoted(&row.name)))
                .caused_by(Cause::DeckName, &row.name),
            DeckSaved::TooMany => Reason::TooMany
                .because(format!("a player may store {most} decks; delete one first"))
                .caused_by(Cause::Decks, most),
            DeckSaved::Unmatched => {
                Reason::StaleRevision.because("the deck has changed since that revision; get it again first")
            }
        };
        let id = retry.answer_despite(&self.hall.store, refusal).await?;
        self.own_deck(caller, DeckRow { id, ..row }).await
    }

    pub async fn chosen_list(&self, caller: &Caller, choice: Option<pb::DeckChoice>) -> Result<DeckList> {
        match choice.and_then(|choice| choice.deck) {
            None => Err(Reason::BadRequest.because("`deck` is missing; give an id or a list")),
            Some(deck_choice::Deck::List(list)) => sized(list),
            Some(deck_choice::Deck::Id(id)) => match self.cards.starter(&id) {
                Some(starter) => Ok(starter.list.clone()),
                None => sized(saved_list(&self.hall.decks.saved(caller, &id).await?)?),
            },
        }
    }
}
