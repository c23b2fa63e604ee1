use rand::{RngExt, seq::SliceRandom};

use super::{Action, Algolike, CARDS, DECK, MAX_HAND, Numbers, opponent};
use crate::{
    conformance::{Audit, Suite, built_in},
    engine::{Rng, Seat, Viewer},
};

pub fn suite() -> Suite<Algolike> {
    built_in::suite(2000, built_in::plain_cases(super::kind())).transcript("tests/golden/algolike.txt")
}

impl Audit for Algolike {
    /// Renumbers the cards that the viewer has not seen, until the hands are in order and no wrong guess is right.
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let own = viewer.seat().map_or(Numbers::NONE, |seat| self.hands[seat]);
        let drawn = self.drawn().filter(|_| viewer.is(self.turn % 2)).into_iter().collect();
        let secrets: Vec<_> = (Numbers::ALL - self.face_up - own - drawn).iter().collect();
        let mut shuffled = secrets.clone();
        loop {
            shuffled.shuffle(rng);
            let new = |old| secrets.iter().position(|&secret| secret == old).map_or(old, |at| shuffled[at]);
            let in_order = self.hands.iter().all(|hand| hand.iter().map(new).is_sorted());
            if in_order && secrets.iter().all(|&old| !self.missed[usize::from(old)].contains(new(old))) {
                let mut game = self.clone();
                game.hands = self.hands.map(|hand| hand.iter().map(new).collect());
                game.deck = self.deck.map(new);
                (0..CARDS).for_each(|old| game.missed[usize::from(new(old))] = self.missed[usize::from(old)]);
                return game;
            }
        }
    }

    fn all_cards(&self) -> Vec<u32> {
        let deck = self.deck[self.turn.min(DECK)..].iter().copied();
        self.hands.into_iter().flat_map(Numbers::iter).chain(deck).map(u32::from).collect()
    }

    fn any_action(&self, _: Seat, rng: &mut Rng) -> Option<Action> {
        let attacker = rng.random_bool(0.5).then(|| rng.random_range(0..=MAX_HAND as u8));
        Some(Action { attacker, target: rng.random_range(0..=MAX_HAND as u8), guess: rng.random_range(0..=CARDS) })
    }

    fn reveals_difference(&self, other: &Self, seat: Seat, action: Action, viewer: Viewer) -> bool {
        let revealed = |game: &Self| {
            let attacking = game.drawn().or_else(|| game.hands[seat].at(action.attacker?));
            let place = attacking.map(|number| game.hands[seat].position(number));
            let hit = game.hands[opponent(seat)].at(action.target) == Some(action.guess);
            let next_draw = game.deck.get(game.turn + 1).copied().filter(|_| viewer.is(opponent(seat)));
            (place, attacking.filter(|_| !hit), next_draw)
        };
        revealed(self) != revealed(other)
    }
}
