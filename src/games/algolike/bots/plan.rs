//! Ways to play that are spelt out for every holding, so that attacks can be read backwards.

use std::sync::Arc;

use super::{
    odds::LAST_DRAW,
    table::{Holding, Shot, Table},
};
use crate::{
    engine::Seat,
    games::algolike::{Attack, View},
};

/// For each holding of the attacker, the chance of each shot that it may take.
pub struct Plan(Vec<(Holding, Shot, f32)>);

impl Plan {
    pub fn chance(&self, holding: Holding, shot: Shot) -> f32 {
        self.shots(holding).find(|&(planned, _)| planned == shot).map_or(0.0, |(_, chance)| chance)
    }

    pub fn shots(&self, holding: Holding) -> impl Iterator<Item = (Shot, f32)> {
        let from = &self.0[self.0.partition_point(|&(other, ..)| other < holding)..];
        from.iter().take_while(move |&&(other, ..)| other == holding).map(|&(_, shot, chance)| (shot, chance))
    }
}

impl FromIterator<(Holding, Shot, f32)> for Plan {
    fn from_iter<I: IntoIterator<Item = (Holding, Shot, f32)>>(choices: I) -> Self {
        let mut choices: Vec<_> = choices.into_iter().collect();
        choices.sort_by_key(|&(holding, ..)| holding);
        Self(choices)
    }
}

/// A bot whose every choice before the last draw follows from a plan.
pub trait Planner: Send + Sync {
    /// How it attacks at this table.
    fn plan(&self, table: &Table) -> Arc<Plan>;

    /// The table as it reads it after an attack of its opponent.
    fn read(&self, table: &Table, attack: Attack) -> Table;

    /// The table as it reads it after an attack of either seat.
    fn follow(&self, table: &Table, attack: Attack) -> Table {
        if table.attacker() != table.reader {
            return self.read(table, attack);
        }
        let plan = self.plan(table);
        table.after(attack, |holding| plan.chance(holding, Shot::of(attack)))
    }

    /// The table of a view as it reads it from `seat`, if there is anything to read: the history is complete, and some
    /// card is still in doubt.
    fn table(&self, view: &View, seat: Seat) -> Option<Table> {
        (view.history.len() == view.turn() && view.turn() < LAST_DRAW)
            .then(|| view.history.iter().fold(Table::opening(seat), |table, &attack| self.follow(&table, attack)))
    }
}
