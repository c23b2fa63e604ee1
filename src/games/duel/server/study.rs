//! What a builder wants to know of a deck: its record, its energy curve and its opening hands.

use std::{collections::BTreeMap, sync::Arc};

use super::library::Library;
use crate::{
    engine::{Dealer, Seed},
    games::duel::{
        cards::{Card, CardList, CardType, DeckList, MAX_CARDS},
        decks::sized,
        opening::OPENING_HAND,
    },
    hall::{Caller, digest_of_cards, saved_list},
    store::Results,
    wire::{Reason, Result, pb},
};

const MOST_HANDS: u32 = 100;

/// The cards of a list, legal or not, that could be drawn.
struct Drawable<'a> {
    /// In the order of their ids, as a game has them before its shuffle.
    cards: Vec<(&'a Arc<Card>, u32)>,
    unknown: u32,
}

impl<'a> Drawable<'a> {
    fn of(list: &DeckList, cards: &'a CardList) -> Self {
        let mut drawable = Self { cards: Vec::new(), unknown: 0 };
        for entry in cards.respell(list).cards {
            match cards.find(&entry.name) {
                Some(card) if card.card_type == CardType::FirstEnergy => {}
                Some(card) => drawable.cards.push((card, entry.count)),
                None => drawable.unknown = drawable.unknown.saturating_add(entry.count),
            }
        }
        drawable.cards.sort_unstable_by_key(|(card, _)| &card.id);
        drawable
    }

    fn total(&self) -> u64 {
        self.cards.iter().map(|&(_, copies)| u64::from(copies)).sum()
    }

    fn curve(&self) -> pb::GetEnergyCurveResponse {
        let (mut steps, mut costs) = (BTreeMap::new(), 0.0);
        for &(card, copies) in &self.cards {
            let cost = card.cost();
            let step = steps.entry(cost).or_insert(pb::EnergyCurveStep { cost, fighters: 0, tactics: 0 });
            let count = if card.card_type == CardType::Fighter { &mut step.fighters } else { &mut step.tactics };
            *count = count.saturating_add(copies);
            costs += f64::from(cost) * f64::from(copies);
        }
        let mean_cost = costs / self.total().max(1) as f64;
        pb::GetEnergyCurveResponse { steps: steps.into_values().collect(), mean_cost, unknown_cards: self.unknown }
    }

    /// The first is the hand that seat 0 is dealt in a game with this seed.
    fn hands(&self, hands: u32, seed: &Seed) -> Result<pb::DealSampleHandsResponse> {
        let total = self.total();
        if !(OPENING_HAND as u64..=MAX_CARDS.into()).contains(&total) {
            return Err(Reason::IllegalDeck.because(format!(
                "a hand is dealt from {OPENING_HAND} to {MAX_CARDS} known cards, and this deck has {total}"
            )));
        }
        let copies = self.cards.iter().flat_map(|&(card, copies)| std::iter::repeat_n(&card.id, copies as usize));
        let (mut pile, mut dealer) = (copies.collect::<Vec<_>>(), Dealer::new(seed));
        let deal = |_| {
            dealer.shuffle(&mut pile);
            pb::SampleHand { card_ids: pile[..OPENING_HAND].iter().map(|&id| id.clone()).collect() }
        };
        Ok(pb::DealSampleHandsResponse { hands: (0..hands).map(deal).collect(), unknown_cards: self.unknown })
    }
}

fn tally(Results { wins, losses, draws }: Results) -> Option<pb::DeckTally> {
    let [wins, losses, draws] = [wins, losses, draws].map(|count| count.try_into().unwrap_or(u32::MAX));
    Some(pb::DeckTally { wins, losses, draws })
}

impl Library {
    pub async fn record(&self, caller: &Caller, id: &str) -> Result<pb::GetDeckRecordResponse> {
        let player = caller.signed_in()?;
        let list = sized(saved_list(&self.hall.decks.saved(caller, self.own_id(id)?).await?)?)?;
        // A draft has played no game with its present list.
        let digest = move |cards: &CardList| Ok(cards.resolve(&list).map_or([0; 32], |deck| digest_of_cards(&deck)));
        let present_cards = self.with_cards(caller, digest).await?;
        let [mut all, mut present, mut against_players] = [Results::default(); 3];
        for part in self.hall.store.deck_record(&player.id, id, &present_cards).await? {
            all += part.results;
            if part.has_these_cards {
                present += part.results;
            }
            if part.against_players {
                against_players += part.results;
            }
        }
        Ok(pb::GetDeckRecordResponse {
            all: tally(all),
            present_list: tally(present),
            against_players: tally(against_players),
        })
    }

    pub async fn curve(&self, caller: &Caller, deck: Option<pb::DeckChoice>) -> Result<pb::GetEnergyCurveResponse> {
        let list = self.chosen_list(caller, deck).await?;
        self.with_cards(caller, move |cards| Ok(Drawable::of(&list, cards).curve())).await
    }

    pub async fn sample_hands(
        &self,
        caller: &Caller,
        pb::DealSampleHandsRequest { deck, hands, seed }: pb::DealSampleHandsRequest,
    ) -> Result<pb::DealSampleHandsResponse> {
        if hands > MOST_HANDS {
            return Err(Reason::TooLarge.because(format!("one call deals {MOST_HANDS} hands at most")));
        }
        let (list, seed) = (self.chosen_list(caller, deck).await?, seed.map_or_else(Seed::from_os, Seed::from_number));
        self.with_cards(caller, move |cards| Drawable::of(&list, cards).hands(hands.max(1), &seed)).await
    }
}
