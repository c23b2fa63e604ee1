//! The deals that a view leaves open.

use rand::SeedableRng;

use super::{
    Birdhead, BySeat, Cards, MOST_SEATS, PublicState, Shuffler, View,
    deck::Pile,
    history::{DISCARDS_ARE_LOWEST, FIVE_OF_EACH, require},
};
use crate::engine::{Illegal, Rng, Seat};

pub struct Belief {
    table: PublicState,
    known_hands: [Cards; MOST_SEATS],
    unseen: Pile,
    hidden_hands: BySeat<HiddenHand>,
}

struct HiddenHand {
    seat: Seat,
    count: usize,
    /// How many of the unseen cards, from the highest, are no lower than the seat's discards.
    reach: usize,
}

impl Belief {
    pub(super) fn new(View { viewer, hand, table }: &View) -> Result<Self, Illegal> {
        let mut belief = Self {
            table: table.clone(),
            known_hands: Default::default(),
            unseen: Pile::highest_first(Cards::NONE),
            hidden_hands: BySeat::new(),
        };
        let possible = |cards: Cards, seat| cards.not_below(Cards::one(table.lowest_possible(seat)));
        if let Some(seat) = viewer.seat() {
            require(seat < table.seats(), "the viewer holds one of the seats")?;
            require(hand.len() == table.hand_count(seat), "a hand has the cards dealt, less those played")?;
            require(possible(*hand, seat) == *hand, DISCARDS_ARE_LOWEST)?;
            belief.known_hands[seat] = *hand;
        } else {
            require(hand.is_empty(), "a spectator has no hand")?;
        }
        require(table.face_down().contains(*hand), FIVE_OF_EACH)?;
        let unseen = table.face_down() - *hand;
        belief.unseen = Pile::highest_first(unseen);

        let hidden = |seat| HiddenHand { seat, count: table.hand_count(seat), reach: possible(unseen, seat).len() };
        belief.hidden_hands.extend((0..table.seats()).filter(|&seat| !viewer.is(seat)).map(hidden));
        // With the choosiest hand drawing first, no draw narrows a later one unevenly: all deals are equally likely.
        belief.hidden_hands.sort_unstable_by_key(|hand| (hand.reach, hand.seat));
        let mut drawn = 0;
        for hand in &belief.hidden_hands {
            drawn += hand.count;
            require(drawn <= hand.reach, DISCARDS_ARE_LOWEST)?;
        }
        Ok(belief)
    }

    #[inline(always)]
    pub(super) fn sample(&self, rng: &mut Rng) -> Birdhead {
        let (mut hands, mut unseen) = (self.known_hands, self.unseen.clone());
        for hand in &self.hidden_hands {
            hands[hand.seat] = unseen.draw(hand.count, hand.reach, rng);
        }
        Birdhead { table: self.table.clone(), hands, shuffler: Shuffler::Sampled(Rng::from_rng(rng)) }
    }
}
