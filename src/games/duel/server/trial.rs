//! Testing a deck against the starters, on the bots' threads.

use super::library::Library;
use crate::{
    engine::pace::Stop,
    games::duel::{
        cards::Starter,
        decks::legal,
        lab::{Judge, Record, StarterTest},
    },
    hall::Caller,
    wire::{Reason, Result, pb},
};

/// Against each starter.
const USUAL_GAMES: u32 = 200;
const MOST_GAMES: u32 = 1000;

fn score(Record { games, estimate, .. }: Record) -> Option<pb::DeckScore> {
    Some(pb::DeckScore { games: games as u32, win_share: estimate.win_share, low: estimate.low, high: estimate.high })
}

impl Library {
    pub async fn test_deck(&self, caller: &Caller, request: pb::TestDeckRequest) -> Result<pb::TestDeckResponse> {
        let games = if request.games == 0 { USUAL_GAMES } else { request.games };
        if games > MOST_GAMES {
            return Err(Reason::TooLarge.because(format!("a test has {MOST_GAMES} games against each starter at most")));
        }
        let list = self.chosen_list(caller, request.deck).await?;
        let deck = self.with_cards(caller, move |cards| legal(cards, &list)).await?;
        let starters = self.cards.starters();
        let deals = games.div_ceil(2) as usize * starters.len();
        let play = move || {
            let mut test = StarterTest::new(&deck, Judge::Greedy, request.seed);
            (0..deals).try_for_each(|_| test.play_deal())?;
            Ok::<_, Stop>((test.by_starter(), test.all()))
        };
        let (records, overall) = self.hall.bots.thinkers.run(caller.share(), play).await??;
        let result = |(starter, record): (&Starter, Record)| pb::StarterResult {
            id: starter.id.clone(),
            name: starter.name.clone(),
            name_en: starter.name_en.clone(),
            score: score(record),
        };
        Ok(pb::TestDeckResponse {
            starters: starters.iter().zip(records).map(result).collect(),
            overall: score(overall),
        })
    }
}
