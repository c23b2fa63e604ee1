//! What the network is told beyond `sarsa`'s inputs: what the others' plays give away, and what is at stake.

use arrayvec::ArrayVec;

use crate::{
    engine::Seat,
    games::birdhead::{
        BySeat, Cards, MOST_SEATS, PublicState, Rank,
        bots::{sarsa::inputs as basic, standing},
        plays::HighestPlay,
    },
};

pub use basic::of_play;

const TELLS_A_SEAT: usize = 3;
/// No such play yet, or else its size and lowest rank.
const INPUTS_A_TELL: usize = 1 + 3 * 10;
pub const COUNT: usize = basic::COUNT + (MOST_SEATS - 1) * TELLS_A_SEAT * INPUTS_A_TELL;

const LOSING_RANKS: [Rank; 5] = [3, 5, 7, 9, 11];
pub const STAKES: usize = MOST_SEATS * LOSING_RANKS.len() + 1;
/// Keeps the unit above 0 for a seat whose fate is all but settled.
const LEAST_UNIT: f32 = 0.01;

/// What is the same for every play of the seat in turn.
pub fn of_view(table: &PublicState, hand: Cards) -> ArrayVec<u16, 32> {
    let mut on: ArrayVec<_, _> = basic::of_view(table, hand).into_iter().collect();
    let (tells, mut seat, mut next) = (tells(table), table.turn(), basic::COUNT);
    for _ in 1..table.seats() {
        seat = table.after(seat);
        for tell in tells[seat] {
            on.push((next + tell) as u16);
            next += INPUTS_A_TELL;
        }
    }
    on
}

/// By seat: its latest lead, its latest match, and the latest play that it did not match.
fn tells(table: &PublicState) -> [[usize; TELLS_A_SEAT]; MOST_SEATS] {
    let tell = |cards: Cards| (cards.len() - 1) * 10 + usize::from(cards.lowest_card().highest_rank()) - 1;
    let (mut tells, mut seat) = ([[0; TELLS_A_SEAT]; MOST_SEATS], table.first_leader());
    for trick in table.plays().chunks(table.seats()) {
        let mut highest = HighestPlay { seat, cards: trick[0] };
        tells[seat][0] = tell(highest.cards);
        for &cards in &trick[1..] {
            seat = table.after(seat);
            let is_match = cards.matches(highest.cards);
            highest.pass_to(seat, cards, is_match);
            tells[seat][2 - usize::from(is_match)] = tell(highest.cards);
        }
        seat = highest.seat;
    }
    tells
}

/// What a round can do to one seat's chance of first place.
pub struct Stakes {
    /// For each seat from this one on, the gain if it alone loses with each of [`LOSING_RANKS`]; and last a 1.
    pub gains: [f32; STAKES],
    /// The size of a typical gain. Gains and values are counted in it, so that what is learnt holds at any score.
    unit: f32,
    share: f32,
    seat: Seat,
}

impl Stakes {
    pub fn new(points: &[u8], seat: Seat) -> Self {
        let (share, mut gains) = (standing::share(points, seat), [0.0; STAKES]);
        for (place, gains) in gains.chunks_mut(LOSING_RANKS.len()).take(points.len()).enumerate() {
            for (gain, rank) in gains.iter_mut().zip(LOSING_RANKS) {
                let mut after: BySeat<u8> = points.iter().copied().collect();
                after[(seat + place) % points.len()] += rank;
                *gain = standing::share(&after, seat) - share;
            }
        }
        let squares: f32 = gains.iter().map(|gain| gain * gain).sum();
        let unit = LEAST_UNIT + (squares / (points.len() * LOSING_RANKS.len()) as f32).sqrt();
        gains = gains.map(|gain| gain / unit);
        gains[STAKES - 1] = 1.0;
        Self { gains, unit, share, seat }
    }

    /// If the round ends with these minus points.
    pub fn gain(&self, points: &[u8]) -> f32 {
        (standing::share(points, self.seat) - self.share) / self.unit
    }
}
