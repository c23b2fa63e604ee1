//! The network's inputs: facts about the view and about a play, each of which is either on or off.

use arrayvec::ArrayVec;

use crate::games::birdhead::{Cards, PublicState, Rank};

/// Rises whenever an input changes its meaning. Saved weights name the version that they were trained on.
pub const VERSION: u32 = 1;
const VIEW_INPUTS: usize = 10 * 6 + 3 + 4 * 22 + 3 * 10;
const PLAY_INPUTS: usize = 10 * 5 + 3 * 9 * 10 + 8 * 3 * 9 + 2 * 3 * 10 + 8 * 8 + 2 * 10 + 3 * 8 + 4;
pub const COUNT: usize = VIEW_INPUTS + PLAY_INPUTS;

/// The inputs that are on.
pub type Inputs = ArrayVec<u16, 20>;

/// Lays groups of inputs end to end. At most one of each group is on.
struct Groups {
    on: Inputs,
    next: usize,
}

impl Groups {
    #[inline(always)]
    fn one_of(&mut self, size: usize, index: usize) {
        debug_assert!(index < size);
        self.on.push((self.next + index) as u16);
        self.next += size;
    }
}

fn step(rank: Rank) -> usize {
    usize::from(rank - 2)
}

/// What is the same for every play of the seat in turn.
pub fn of_view(table: &PublicState, hand: Cards) -> Inputs {
    let mut groups = Groups { on: Inputs::new(), next: 0 };
    let unseen = table.face_down() - hand;
    for rank in 2..12 {
        groups.one_of(6, unseen.count(rank));
    }
    groups.one_of(3, table.seats() - 2);
    let mut seat = table.turn();
    groups.one_of(22, table.minus_points()[seat].into());
    for _ in 1..table.seats() {
        seat = table.after(seat);
        groups.one_of(22, table.minus_points()[seat].into());
        groups.one_of(10, step(table.lowest_possible(seat)));
    }
    debug_assert!(groups.next <= VIEW_INPUTS);
    groups.on
}

/// The hand that a play leaves, and the trick as it would then stand.
#[inline]
pub fn of_play(table: &PublicState, hand: Cards, play: Cards) -> Inputs {
    let mut groups = Groups { on: Inputs::new(), next: VIEW_INPUTS };
    let (left, unseen) = (hand - play, table.face_down() - hand);
    for rank in left.ranks_held(1).ranks() {
        groups.on.push((groups.next + step(rank) * 5 + left.count(rank) - 1) as u16);
    }
    groups.next += 10 * 5;
    let (more_cards, lowest, highest) = (left.len() - 1, left.lowest_card(), left.highest_rank());
    for rank in [lowest.highest_rank(), left.nth(1).highest_rank(), highest] {
        groups.one_of(9 * 10, more_cards * 10 + step(rank));
    }

    let is_highest = table.to_match().is_empty() || play.matches(table.to_match());
    let (top, winner) = if is_highest { (play, table.turn()) } else { (table.to_match(), table.winner()) };
    let yet_to_play = table.seats() - 1 - table.places_after(table.leader(), table.turn());
    let (stance, size) = (usize::from(is_highest) * 4 + yet_to_play, play.len() - 1);
    let at_least = |rank: Rank| unseen.not_below(Cards::one(rank)).len();
    groups.one_of(8 * 3 * 9, (stance * 3 + size) * 9 + more_cards);
    groups.one_of(2 * 3 * 10, (usize::from(is_highest) * 3 + size) * 10 + step(top.lowest_card().highest_rank()));
    groups.one_of(8 * 8, stance * 8 + roughly(at_least(top.highest_rank())));
    groups.one_of(2 * 10, usize::from(is_highest) * 10 + step(top.highest_rank()));
    groups.one_of(3 * 8, more_cards.min(2) * 8 + roughly(at_least(highest)));
    groups.one_of(4, table.places_after(table.turn(), winner));
    debug_assert_eq!(groups.next, COUNT);
    groups.on
}

/// A number of cards in eight steps, finer for few.
fn roughly(count: usize) -> usize {
    [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7][count.min(14)]
}
