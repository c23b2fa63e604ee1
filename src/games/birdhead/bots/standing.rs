//! What a score is worth: a seat's chance of first place between rounds, if all seats play equally well.

use std::sync::LazyLock;

use crate::{
    engine::Seat,
    games::birdhead::{Cards, LOSING_POINTS, MOST_SEATS},
};

/// How often a good player's last card is a 2, a 3, and so on.
const LAST_CARD_ODDS: [f32; 10] = [0.05, 0.15, 0.25, 0.23, 0.14, 0.06, 0.04, 0.03, 0.03, 0.02];

/// By the number of seats, then by [`place`].
static SHARES: [LazyLock<Vec<f32>>; 3] =
    [LazyLock::new(|| work_out(2)), LazyLock::new(|| work_out(3)), LazyLock::new(|| work_out(4))];

/// The share of first place that `seat` can expect, given every seat's minus points.
pub fn share(points: &[u8], seat: Seat) -> f32 {
    let mut own_first = [0; MOST_SEATS];
    own_first[..points.len()].copy_from_slice(points);
    own_first.swap(0, seat);
    look_up(&SHARES[points.len() - 2], &mut own_first[..points.len()])
}

fn look_up(shares: &[f32], own_first: &mut [u8]) -> f32 {
    if own_first.iter().all(|&points| points < LOSING_POINTS) {
        own_first[1..].sort_unstable();
        return shares[place(own_first)];
    }
    let own = own_first[0];
    if own_first.iter().any(|&points| points < own) {
        return 0.0;
    }
    1.0 / own_first.iter().filter(|&&points| points == own).count() as f32
}

fn place(points: &[u8]) -> usize {
    points.iter().fold(0, |place, &points| place * usize::from(LOSING_POINTS) + usize::from(points))
}

/// From the highest scores down, as points only ever rise.
fn work_out(seats: usize) -> Vec<f32> {
    let base = usize::from(LOSING_POINTS);
    let mut shares = vec![0.0; base.pow(seats as u32)];
    let endings = round_endings(seats);
    for at in (0..shares.len()).rev() {
        let points: Vec<u8> = (0..seats).rev().map(|digit| (at / base.pow(digit as u32) % base) as u8).collect();
        // Nobody can have exactly one point, and the order of the others does not matter.
        if points[1..].is_sorted() && !points.contains(&1) {
            let worth = |(added, odds): &([u8; MOST_SEATS], f32)| {
                let mut after = *added;
                after.iter_mut().zip(&points).for_each(|(after, before)| *after += before);
                odds * look_up(&shares, &mut after[..seats])
            };
            shares[at] = endings.iter().map(worth).sum();
        }
    }
    shares
}

/// Each way in which a round can add minus points to the seats, with its chance.
fn round_endings(seats: usize) -> Vec<([u8; MOST_SEATS], f32)> {
    let (mut endings, mut odds_of_lower) = (Vec::new(), 0.0);
    for (rank, odds_of_rank) in Cards::RANKS.zip(LAST_CARD_ODDS) {
        for losers in 1..1_u32 << seats {
            let loses = |seat: Seat| losers & 1 << seat != 0;
            let odds = (0..seats).map(|seat| if loses(seat) { odds_of_rank } else { odds_of_lower }).product();
            endings.push((std::array::from_fn(|seat| if loses(seat) { rank } else { 0 }), odds));
        }
        odds_of_lower += odds_of_rank;
    }
    endings
}
