//! Which of a tournament's games begin next, and which are forfeited. It knows nothing of storage or time.

use std::collections::HashMap;

use super::{
    record::Record,
    standings::{Standings, place_seats},
};
use crate::{
    arena::{self, tables},
    wire::pb,
};

/// A tournament has no more games in play than this.
const MOST_IN_PLAY: usize = 128;
/// Nor does one transaction forfeit more.
const MOST_AT_ONCE: usize = 256;

/// Where an entrant stands just now.
#[derive(Clone, Copy, PartialEq)]
pub enum Attendance {
    /// With this many free places.
    Here(usize),
    /// Its games wait for it.
    Away,
    /// It has been away for so long that it forfeits, once no other game is left to begin.
    Overdue,
    /// It has withdrawn, and forfeits.
    Out,
}

struct Pairing {
    entrants: tables::Table,
    round: u32,
    /// Pairings with the same number get the same deals.
    deals: usize,
    begun: u32,
}

/// One of a set of deals.
pub type Deal = (usize, u32);

/// A game's number is that of its pairing times the games of a pairing, plus its place among them.
pub struct Schedule {
    pairings: Vec<Pairing>,
    games: u32,
    rotations: arena::Schedule,
    rounds: usize,
    /// The pairings that have games to begin.
    waiting: Vec<usize>,
    /// How many pairings share each set of deals.
    sharing: HashMap<usize, usize>,
    /// Its last game ended on its clock. Others come first, so that one that hangs holds up nobody who could play.
    pub is_slow: Vec<bool>,
}

impl Schedule {
    pub fn new(record: &Record) -> Self {
        let mut schedule = Self {
            pairings: Vec::new(),
            games: record.terms.games,
            rotations: arena::Schedule::rotations(record.seats(), 0),
            rounds: 0,
            waiting: Vec::new(),
            sharing: HashMap::new(),
            is_slow: vec![false; record.entrants.len()],
        };
        if !record.is_swiss() && record.entrants.len() >= record.seats() {
            tables::round_robin(record.entrants.len(), record.seats()).for_each(|set| schedule.add(set, record));
        }
        schedule
    }

    /// Takes up the rounds of a Swiss that it lacks, and counts their byes.
    pub fn add_rounds(&mut self, record: &Record, standings: &mut Standings) {
        for round in record.rounds.iter().skip(self.rounds) {
            self.rounds += 1;
            let order: Vec<_> = round.order.iter().map(|&entrant| entrant as usize).collect();
            let tables = order.chunks_exact(record.seats());
            tables.remainder().iter().for_each(|&entrant| standings.count_bye(entrant, self.games));
            self.add(tables.map(<[_]>::to_vec).collect(), record);
        }
    }

    fn add(&mut self, set: Vec<tables::Table>, record: &Record) {
        let first = self.pairings.len();
        let deals = if record.terms.duplicate { tables::shared_deals(&set) } else { (0..set.len()).collect() };
        for (entrants, deals) in set.into_iter().zip(deals) {
            *self.sharing.entry(first + deals).or_default() += 1;
            self.waiting.push(self.pairings.len());
            self.pairings.push(Pairing { entrants, round: self.rounds as u32, deals: first + deals, begun: 0 });
        }
    }

    /// With the rounds to come, if all who remain play them.
    pub fn planned(&self, record: &Record) -> u32 {
        let to_come = if record.is_over() { 0 } else { record.terms.rounds.saturating_sub(self.rounds as u32) };
        (self.pairings.len() as u32 + to_come * (record.remaining() / record.seats()) as u32) * self.games
    }

    /// Notes a game that had begun before this server took the tournament up. False if it is not of this schedule.
    pub fn note_begun(&mut self, number: u32) -> bool {
        self.pairings.get_mut((number / self.games) as usize).map(|pairing| pairing.begun += 1).is_some()
    }

    pub fn has_waiting(&self) -> bool {
        self.waiting.iter().any(|&at| self.pairings[at].begun < self.games)
    }

    /// A game's deal, and how many games have it.
    pub fn deal(&self, number: u32) -> (Deal, usize) {
        let deals = self.pairings[(number / self.games) as usize].deals;
        ((deals, number % self.games), self.sharing[&deals])
    }

    /// The games that can begin. Those that too few have come to are finished already.
    pub fn begin(&mut self, attendance: &mut [Attendance], mut in_play: usize) -> Vec<pb::TournamentGame> {
        self.waiting.retain(|&at| self.pairings[at].begun < self.games);
        let can_play = |entrant: &usize| matches!(attendance[*entrant], Attendance::Here(_) | Attendance::Out);
        let others_are_left = self.waiting.iter().any(|&at| self.pairings[at].entrants.iter().all(can_play));
        let forfeits = |now: Attendance| now == Attendance::Out || (now == Attendance::Overdue && !others_are_left);
        let (slow, quick): (Vec<usize>, Vec<usize>) =
            self.waiting.iter().partition(|&&at| self.pairings[at].entrants.iter().any(|&one| self.is_slow[one]));

        let mut begun = Vec::new();
        for at in quick.into_iter().chain(slow) {
            let pairing = &mut self.pairings[at];
            while pairing.begun < self.games && begun.len() < MOST_AT_ONCE {
                let playing = || pairing.entrants.iter().map(|&one| attendance[one]).filter(|&now| !forfeits(now));
                let is_played = playing().count() >= 2;
                let has_place = |now| matches!(now, Attendance::Here(1..));
                if is_played && (in_play >= MOST_IN_PLAY || !playing().all(has_place)) {
                    break;
                }
                let seating = self.rotations.fixture((pairing.begun + pairing.round).into()).seating;
                let seat = |&nth: &usize| {
                    let entrant = pairing.entrants[nth];
                    pb::TournamentSeat { entrant: entrant as u32, place: 0, forfeited: forfeits(attendance[entrant]) }
                };
                let mut seats: Vec<_> = seating.iter().map(seat).collect();
                if is_played {
                    in_play += 1;
                    for &entrant in &pairing.entrants {
                        if let Attendance::Here(free) = &mut attendance[entrant] {
                            *free -= 1;
                        }
                    }
                } else if playing().all(|now| matches!(now, Attendance::Here(_))) {
                    place_seats(&mut seats, &[]);
                } else {
                    // The one who would win by default must be here to claim it, or else forfeits too.
                    break;
                }
                let (number, round) = (at as u32 * self.games + pairing.begun, pairing.round);
                begun.push(pb::TournamentGame { number, round, seats, finished: !is_played, ..Default::default() });
                pairing.begun += 1;
            }
        }
        begun
    }
}
