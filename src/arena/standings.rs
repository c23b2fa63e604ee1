//! What the games have shown of each contestant.

use std::{cmp::Ordering, mem, time::Duration};

use super::{Estimate, Forfeit, Played, Thinking, Verdict, win_rate::WinRate};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Standings {
    pub games: u64,
    pub contestants: Vec<Standing>,
    /// Present in a sequential test.
    pub verdict: Option<Verdict>,
    pub forfeits: Vec<Forfeit>,
    games_of_deal: u32,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    win_rate: WinRate,
    thinking: Thinking,
    /// By opponent: how often the two met, and how often this one finished ahead, a tie counting half.
    meetings: Vec<(f64, f64)>,
    /// Its wins in the deal being counted, if it takes part.
    wins_of_deal: Option<f64>,
}

impl Standings {
    pub fn new(contestants: usize) -> Self {
        let standing = Standing { meetings: vec![(0.0, 0.0); contestants], ..Standing::default() };
        Self {
            games: 0,
            contestants: vec![standing; contestants],
            verdict: None,
            forfeits: Vec::new(),
            games_of_deal: 0,
        }
    }

    pub(super) fn count(&mut self, seating: &[usize], played: &Played) {
        self.games += 1;
        self.forfeits.extend_from_slice(&played.forfeits);
        self.games_of_deal += 1;
        let places = played.outcome.places();
        let winners = places.iter().filter(|&&place| place == 1).count() as f64;
        for (seat, &contestant) in seating.iter().enumerate() {
            let standing = &mut self.contestants[contestant];
            *standing.wins_of_deal.get_or_insert(0.0) += if places[seat] == 1 { 1.0 / winners } else { 0.0 };
            standing.add_thinking(played.thinking[seat]);
            for (&opponent, place) in seating.iter().zip(places).filter(|&(&opponent, _)| opponent != contestant) {
                let (met, ahead) = &mut standing.meetings[opponent];
                *met += 1.0;
                *ahead += match places[seat].cmp(place) {
                    Ordering::Less => 1.0,
                    Ordering::Equal => 0.5,
                    Ordering::Greater => 0.0,
                };
            }
        }
    }

    /// Gives the first contestant's share of the deal's wins.
    pub(super) fn end_deal(&mut self) -> f64 {
        let games = f64::from(mem::take(&mut self.games_of_deal));
        let first_share = self.contestants[0].wins_of_deal.map_or(0.0, |wins| wins / games);
        for standing in &mut self.contestants {
            if let Some(wins) = standing.wins_of_deal.take() {
                standing.win_rate += WinRate::of_deal(wins, games);
            }
        }
        first_share
    }

    /// Adds games between the same contestants on other deals.
    pub fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.forfeits.extend_from_slice(&other.forfeits);
        for (own, other) in self.contestants.iter_mut().zip(&other.contestants) {
            own.win_rate += other.win_rate;
            own.add_thinking(other.thinking);
            for (own, other) in own.meetings.iter_mut().zip(&other.meetings) {
                *own = (own.0 + other.0, own.1 + other.1);
            }
        }
    }
}

impl Standing {
    pub fn estimate(&self) -> Estimate {
        self.win_rate.estimate()
    }

    pub fn time_per_decision(&self) -> Duration {
        self.thinking.time.div_f64(self.thinking.decisions.max(1) as f64)
    }

    /// By opponent: the share of their meetings in which this one finished ahead; `None` for itself.
    pub fn ahead_of(&self) -> Vec<Option<f64>> {
        self.meetings.iter().map(|&(met, ahead)| (met > 0.0).then(|| ahead / met)).collect()
    }

    fn add_thinking(&mut self, more: Thinking) {
        self.thinking.decisions += more.decisions;
        self.thinking.time += more.time;
    }
}
