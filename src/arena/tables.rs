//! Who shares a table in a tournament. No entrant has two seats at one, since it would see two hands.

use std::collections::BTreeSet;

/// Entrants, by their numbers.
pub type Table = Vec<usize>;

/// A round robin, as sets of tables that each give every entrant equally many games. Every two entrants meet, and at
/// tables of two they meet once. There must be an entrant for each seat.
///
/// The entrants stand in a circle. A set is one pattern of seats, turned to each position of the circle, so two
/// entrants meet if the distance between them is in a pattern.
pub fn round_robin(entrants: usize, seats: usize) -> impl Iterator<Item = Vec<Table>> {
    patterns(entrants, seats).into_iter().map(move |pattern| {
        let turned = (0..entrants).map(|by| pattern.iter().map(|at| (at + by) % entrants).collect::<Table>());
        let mut seen = BTreeSet::new();
        turned.filter(|table| seen.insert(BTreeSet::from_iter(table.clone()))).collect()
    })
}

/// No fewer than the tables of [`round_robin`], and quicker to find.
pub fn most_tables(entrants: usize, seats: usize) -> usize {
    patterns(entrants, seats).len() * entrants
}

/// Each seat of a pattern goes where it adds the distances that have been used least.
fn patterns(entrants: usize, seats: usize) -> Vec<Table> {
    let distance = |one: usize, other: usize| one.abs_diff(other).min(entrants - one.abs_diff(other));
    let (mut uses, mut patterns) = (vec![0_u32; entrants / 2 + 1], Vec::new());
    while let Some(unused) = (1..uses.len()).find(|&apart| uses[apart] == 0) {
        let mut pattern = vec![0, unused];
        uses[unused] += 1;
        while pattern.len() < seats {
            let cost = |at: &usize| {
                let apart = |nth: usize| distance(*at, pattern[nth]);
                let repeats = |nth: usize| (0..nth).filter(|&earlier| apart(earlier) == apart(nth)).count() as u32;
                (0..pattern.len()).map(|nth| uses[apart(nth)] + repeats(nth)).sum::<u32>()
            };
            let Some(at) = (0..entrants).filter(|at| !pattern.contains(at)).min_by_key(cost) else { break };
            pattern.iter().for_each(|&seated| uses[distance(at, seated)] += 1);
            pattern.push(at);
        }
        patterns.push(pattern);
    }
    patterns
}

/// Numbers some tables' deals from 0, so that tables share a deal only if they share no entrant.
pub fn shared_deals(tables: &[Table]) -> Vec<usize> {
    let mut dealt: Vec<BTreeSet<usize>> = Vec::new();
    let deal = |table: &Table| {
        let unseen = dealt.iter().position(|seen| table.iter().all(|entrant| !seen.contains(entrant)));
        let deal = unseen.unwrap_or_else(|| {
            dealt.push(BTreeSet::new());
            dealt.len() - 1
        });
        dealt[deal].extend(table);
        deal
    };
    tables.iter().map(deal).collect()
}

/// A round of a Swiss: the entrants in the order of their tables, and after them those who have a bye.
///
/// `ranked` is best first. Each table takes the best who remain and have met it least. The byes go to the lowest of those
/// who have had fewest.
pub fn swiss_round(
    mut ranked: Vec<usize>,
    seats: usize,
    met: impl Fn(usize, usize) -> u32,
    byes: impl Fn(usize) -> u32,
) -> Vec<usize> {
    let mut resting = Vec::new();
    for _ in 0..ranked.len() % seats {
        let lowest = (0..ranked.len()).rev().min_by_key(|&at| byes(ranked[at]));
        resting.extend(lowest.map(|at| ranked.remove(at)));
    }
    let meetings = |entrant: usize, table: &[usize], but: usize| {
        table.iter().filter(|&&other| other != but).map(|&other| met(entrant, other)).sum::<u32>()
    };
    let mut order = Vec::new();
    while let Some(at) = {
        let table = &order[order.len() - order.len() % seats..];
        (0..ranked.len()).min_by_key(|&at| meetings(ranked[at], table, usize::MAX))
    } {
        order.push(ranked.remove(at));
    }
    // The last tables had no choice. One who meets somebody again changes places with the nearest for whom that helps.
    for one in (0..order.len()).rev() {
        let table = |at: usize| &order[at - at % seats..][..seats];
        let cost = |entrant: usize, at: usize| meetings(order[entrant], table(at), order[at]);
        let helps = |&other: &usize| cost(one, other) + cost(other, one) < cost(one, one) + cost(other, other);
        let others = (0..order.len()).filter(|other| cost(one, one) > 0 && other / seats != one / seats);
        if let Some(other) = others.filter(helps).min_by_key(|other| other.abs_diff(one)) {
            order.swap(one, other);
        }
    }
    order.extend(resting);
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_meetings<'a>(met: &mut [Vec<u32>], tables: impl Iterator<Item = &'a [usize]>) {
        for table in tables {
            table.iter().for_each(|&one| table.iter().for_each(|&other| met[one][other] += 1));
        }
    }

    #[test]
    fn in_a_round_robin_all_meet_and_play_equally_and_nobody_sees_a_deal_twice() {
        for (seats, entrants) in (2..=8).flat_map(|seats| (seats..=30).chain([100]).map(move |count| (seats, count))) {
            let (mut met, mut tables) = (vec![vec![0; entrants]; entrants], 0);
            for set in round_robin(entrants, seats) {
                count_meetings(&mut met, set.iter().map(Vec::as_slice));
                let dealt = set.iter().zip(shared_deals(&set));
                let seen: BTreeSet<_> =
                    dealt.flat_map(|(table, deal)| table.iter().map(move |at| (at, deal))).collect();
                assert_eq!(seen.len(), set.len() * seats);
                tables += set.len();
            }
            assert!(tables <= most_tables(entrants, seats));
            for (one, row) in met.iter().enumerate() {
                assert_eq!(row[one], met[0][0]);
                let mut others = row.iter().enumerate().filter(|&(other, _)| other != one);
                assert!(others.all(|(_, &times)| times == 1 || (seats > 2 && times > 1)), "{entrants} at {seats}");
            }
        }
    }

    #[test]
    fn a_swiss_pairs_neighbours_avoids_second_meetings_and_spreads_its_byes() {
        for entrants in 8..=33 {
            let (mut met, mut points, mut byes) =
                (vec![vec![0; entrants]; entrants], vec![0; entrants], vec![0; entrants]);
            for round in 0..4 {
                let mut ranked: Vec<_> = (0..entrants).collect();
                ranked.sort_by_key(|&entrant| -points[entrant]);
                let order = swiss_round(ranked.clone(), 2, |one, other| met[one][other], |entrant| byes[entrant]);
                assert!(round > 0 || order == ranked);
                let tables = order.chunks_exact(2);
                tables.remainder().iter().for_each(|&resting| byes[resting] += 1);
                order.chunks(2).for_each(|table| points[*table.iter().min().unwrap()] += 1);
                count_meetings(&mut met, tables);
            }
            let most = (0..entrants).flat_map(|one| met[one][..one].iter()).chain(&byes).max();
            assert_eq!(most, Some(&1), "{entrants} entrants");
        }
    }
}
