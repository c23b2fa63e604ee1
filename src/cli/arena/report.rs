//! A run's result, as JSON and as tables.

use std::time::Duration;

use serde::Serialize;

use crate::{
    arena::{Estimate, Forfeit, Standing, Standings, Verdict},
    cli::shared::entrants::{Label, pairs},
    terminal,
};

/// Its fields are those of `--json`.
#[derive(Serialize)]
pub struct Report {
    pub games: u64,
    bots: Vec<Row>,
    game: &'static str,
    seed: u64,
    forfeits: Vec<Forfeit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pairings: Vec<Pairing>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    estimate: Estimate,
    ms_per_decision: f64,
    ahead_of: Vec<Option<f64>>,
}

#[derive(Serialize)]
struct Pairing {
    /// Positions in `bots`.
    pair: [usize; 2],
    games: u64,
    /// Of the first of the two.
    #[serde(flatten)]
    estimate: Estimate,
}

impl Report {
    /// `results` has the one contest, or those of a round robin.
    pub fn new(game: &'static str, seed: u64, labels: Vec<Label>, results: Vec<Standings>, round_robin: bool) -> Self {
        let mut total = Standings::new(labels.len());
        results.iter().for_each(|standings| total.absorb(standings));
        let pairing = |(pair, standings): ([usize; 2], &Standings)| Pairing {
            pair,
            games: standings.games,
            estimate: standings.contestants[pair[0]].estimate(),
        };
        let begun = pairs(labels.len()).zip(&results).filter(|(_, standings)| round_robin && standings.games > 0);
        let pairings = begun.map(pairing).collect();
        let row = |(label, standing): (Label, &Standing)| Row {
            label,
            estimate: standing.estimate(),
            ms_per_decision: standing.time_per_decision().as_nanos() as f64 / 1e6,
            ahead_of: standing.ahead_of(),
        };
        let bots = labels.into_iter().zip(&total.contestants).map(row).collect();
        Self {
            games: total.games,
            bots,
            game,
            seed,
            forfeits: total.forfeits,
            verdict: results[0].verdict,
            pairings,
            interrupted: false,
        }
    }

    pub fn text(&self) -> String {
        let games = if self.games == 1 { "game" } else { "games" };
        let heading = format!(
            "{} {games} of {}, seed {}{}\n",
            self.games,
            self.game,
            self.seed,
            if self.interrupted { ", so far" } else { "" }
        );
        let cross_table = (!self.pairings.is_empty()).then(|| self.cross_table());
        let verdict = self.verdict.map(|verdict| self.sentence(verdict));
        [Some(heading), Some(self.table()), cross_table, verdict].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn table(&self) -> String {
        let mut rows = vec![["", "bot", "wins", "95% interval", "a decision"].map(String::from).to_vec()];
        for (at, Row { label, estimate, ms_per_decision, .. }) in self.bots.iter().enumerate() {
            rows.push(vec![
                (at + 1).to_string(),
                title(label),
                percent(estimate.win_share),
                format!("{} to {}", percent(estimate.low), percent(estimate.high).trim_start()),
                format!("{:.1?}", Duration::from_secs_f64(ms_per_decision / 1e3)),
            ]);
        }
        if !self.forfeits.is_empty() {
            let count = |at| self.forfeits.iter().filter(|forfeit| forfeit.contestant == at).count().to_string();
            let column = ["forfeits".to_owned()].into_iter().chain((0..self.bots.len()).map(count));
            rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
        }
        terminal::table(&rows)
    }

    fn cross_table(&self) -> String {
        let count = self.bots.len();
        let mut cells = vec![vec!["     -".to_owned(); count]; count];
        for &Pairing { pair: [one, other], estimate: Estimate { win_share, low, high }, .. } in &self.pairings {
            let reach = 100.0 * (win_share - low).max(high - win_share);
            cells[one][other] = format!("{} ±{reach:.1}", percent(win_share));
            cells[other][one] = format!("{} ±{reach:.1}", percent(1.0 - win_share));
        }
        let columns = (1..=count).map(|number| format!("{number:>6}"));
        let mut rows = vec![[String::new(), "wins against".to_owned()].into_iter().chain(columns).collect()];
        for (at, (bot, cells)) in self.bots.iter().zip(cells).enumerate() {
            rows.push([(at + 1).to_string(), title(&bot.label)].into_iter().chain(cells).collect());
        }
        terminal::table(&rows)
    }

    fn sentence(&self, verdict: Verdict) -> String {
        let [first, second] = [0, 1].map(|at| terminal::clean(&title(&self.bots[at].label)));
        let others = if self.bots.len() == 2 { &second } else { "the others on average" };
        match verdict {
            Verdict::Better => format!("{first} is better than {others}, with 95% confidence.\n"),
            Verdict::Worse => format!("{first} is worse than {others}, with 95% confidence.\n"),
            Verdict::Undecided => format!("These games do not tell {first} from {others}.\n"),
        }
    }
}

fn title(label: &Label) -> String {
    label.deck.as_ref().map_or_else(|| label.name.clone(), |deck| format!("{} with {deck}", label.name))
}

fn percent(share: f64) -> String {
    format!("{:5.1}%", 100.0 * share)
}
