//! Points, tie-breaks and the cross table. They follow from a tournament's finished games alone.

use std::cmp::Ordering;

use crate::{arena::WinRate, wire::pb};

pub struct Standings {
    is_swiss: bool,
    /// By entrant.
    rows: Vec<(pb::Standing, WinRate)>,
    pub games: u32,
}

/// Those who forfeit come last, together.
pub fn place_seats(seats: &mut [pb::TournamentSeat], places_in_game: &[u32]) {
    let place = |(at, seat): (usize, &pb::TournamentSeat)| match seat.forfeited {
        true => u32::MAX,
        false => places_in_game.get(at).copied().unwrap_or_default(),
    };
    let places: Vec<_> = seats.iter().enumerate().map(place).collect();
    for (seat, own) in seats.iter_mut().zip(&places) {
        seat.place = 1 + places.iter().filter(|&other| other < own).count() as u32;
    }
}

/// Sums of thirds and sevenths that are equal must compare as equal.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

impl Standings {
    pub fn new(entrants: usize, is_swiss: bool) -> Self {
        let (met, ahead) = (vec![0; entrants], vec![0.0; entrants]);
        let row = |entrant| pb::Standing { entrant, met: met.clone(), ahead: ahead.clone(), ..Default::default() };
        Self {
            is_swiss,
            rows: (0..entrants as u32).map(|entrant| (row(entrant), WinRate::default())).collect(),
            games: 0,
        }
    }

    pub fn count(&mut self, seats: &[pb::TournamentSeat]) {
        self.games += 1;
        let wins = |seat: &pb::TournamentSeat| seat.place == 1 && !seat.forfeited;
        let winners = seats.iter().filter(|seat| wins(seat)).count() as f64;
        for seat in seats.iter().filter(|seat| seat.place > 0) {
            let (row, rate) = &mut self.rows[seat.entrant as usize];
            row.games += 1;
            row.forfeits += u32::from(seat.forfeited);
            *rate += WinRate::of_deal(if wins(seat) { 1.0 / winners } else { 0.0 }, 1.0);
            for other in seats.iter().filter(|other| other.entrant != seat.entrant) {
                let ahead = match seat.place.cmp(&other.place) {
                    Ordering::Less => 1.0,
                    Ordering::Equal if !seat.forfeited => 0.5,
                    _ => 0.0,
                };
                row.met[other.entrant as usize] += 1;
                row.ahead[other.entrant as usize] += ahead;
                row.points += f64::from(ahead) / (seats.len() - 1) as f64;
            }
        }
    }

    /// It is worth as much as winning each game of a pairing.
    pub fn count_bye(&mut self, entrant: usize, games: u32) {
        let (row, _) = &mut self.rows[entrant];
        row.byes += 1;
        row.points += f64::from(games);
    }

    pub fn of(&self, entrant: usize) -> &pb::Standing {
        &self.rows[entrant].0
    }

    /// Best first: by points, then the tie-break, then fewer forfeits. They have no names yet.
    pub fn ranked(&self) -> Vec<pb::Standing> {
        let finished = |(row, rate): &(pb::Standing, WinRate)| {
            let weight = |other: usize| if self.is_swiss { row.met[other].into() } else { f64::from(row.ahead[other]) };
            let tie_break = (0..self.rows.len()).map(|other| weight(other) * self.of(other).points).sum();
            let estimate = (row.games > 0).then(|| rate.estimate());
            let (win_share, low, high) = estimate.map_or((0.0, 0.0, 1.0), |it| (it.win_share, it.low, it.high));
            pb::Standing {
                points: rounded(row.points),
                tie_break: rounded(tie_break),
                win_share,
                low,
                high,
                ..row.clone()
            }
        };
        let mut rows: Vec<_> = self.rows.iter().map(finished).collect();
        let merit = |row: &pb::Standing| (row.points, row.tie_break, -f64::from(row.forfeits));
        rows.sort_by(|one, other| merit(other).partial_cmp(&merit(one)).unwrap_or(Ordering::Equal));
        for at in 0..rows.len() {
            let is_level = at > 0 && merit(&rows[at]) == merit(&rows[at - 1]);
            rows[at].rank = if is_level { rows[at - 1].rank } else { at as u32 + 1 };
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each seat is an entrant with its place in the game; 0 is a forfeit.
    fn after(entrants: usize, games: &[&[(u32, u32)]]) -> Vec<pb::Standing> {
        let mut standings = Standings::new(entrants, false);
        for game in games {
            let seat = |&(entrant, place): &(u32, u32)| pb::TournamentSeat { entrant, place: 0, forfeited: place == 0 };
            let mut seats: Vec<_> = game.iter().map(seat).collect();
            place_seats(&mut seats, &game.iter().map(|&(_, place)| place).collect::<Vec<_>>());
            standings.count(&seats);
        }
        standings.ranked()
    }

    #[test]
    fn a_game_gives_the_share_of_opponents_beaten_and_a_forfeit_gives_nothing() {
        let rows = after(5, &[&[(0, 2), (1, 2), (2, 0), (3, 0), (4, 5)]]);
        let shown: Vec<_> = rows.iter().map(|row| (row.entrant, row.rank, row.points, row.win_share)).collect();
        assert_eq!(
            shown,
            [(0, 1, 0.875, 0.5), (1, 1, 0.875, 0.5), (4, 3, 0.5, 0.0), (2, 4, 0.0, 0.0), (3, 4, 0.0, 0.0)]
        );
        assert!(
            after(2, &[&[(0, 0), (1, 0)]]).iter().all(|row| (row.points, row.win_share, row.forfeits) == (0.0, 0.0, 1))
        );
    }

    #[test]
    fn of_two_with_equal_points_the_one_who_beat_the_stronger_comes_first() {
        let wins = [(0, 3), (0, 2), (1, 0), (1, 3), (2, 1), (3, 2)].map(|(winner, loser)| [(winner, 1), (loser, 2)]);
        let rows = after(4, &wins.each_ref().map(|game| &game[..]));
        let shown: Vec<_> = rows.iter().map(|row| (row.entrant, row.points, row.tie_break)).collect();
        assert_eq!(shown, [(1, 2.0, 3.0), (0, 2.0, 2.0), (2, 1.0, 2.0), (3, 1.0, 1.0)]);
    }
}
