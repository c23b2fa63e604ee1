//! From a view back to the positions that give it.

use arrayvec::ArrayVec;
use rand::{
    SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Action, Algolike, Attack, CARDS, DEALT, DECK, MAX_TURNS, Numbers, View, opponent};
use crate::engine::{Game, Illegal, NoEvents, Rng};

pub struct Belief {
    view: View,
    /// Each pair of hands that the view allows. Equally many deals lead to each.
    deals: Vec<[Numbers; 2]>,
}

impl Belief {
    pub(super) fn new(view: &View) -> Result<Self, Illegal> {
        let turn = view.turn();
        let draws = turn.min(DECK);
        let sizes = [DEALT + draws.div_ceil(2), DEALT + draws / 2];
        if turn > MAX_TURNS || view.hands.each_ref().map(|hand| hand.0.len()) != sizes {
            return Err(Illegal(format!("no game has {turn} cards face up with hands of these sizes")));
        }

        let mut deals = Vec::new();
        let unseen = view.unseen();
        view.hands[0].for_each_filling(unseen, &mut |first| {
            view.hands[1].for_each_filling(unseen - first, &mut |second| deals.push([first, second]));
        });
        let is_drawn_from = |hands: Numbers| view.drawn.is_some_and(|drawn| hands.contains(drawn));
        deals.retain(|&[first, second]| (first & second).is_empty() && !is_drawn_from(first | second));
        if deals.is_empty() {
            return Err(Illegal::new("no deal fits the order, the numbers and the wrong guesses of this view"));
        }

        // What is left to check is public, so any one position can stand for all.
        let belief = Self { view: view.clone(), deals };
        let witness = belief.sample(&mut Rng::seed_from_u64(0));
        if witness.view(view.viewer) != *view {
            return Err(Illegal::new("no game shows this seat these numbers, this drawn card and this deck count"));
        }
        if witness.replayed().as_ref() != Some(&witness) {
            return Err(Illegal::new("the attacks in the history do not lead to these hands"));
        }
        Ok(belief)
    }

    pub(super) fn sample(&self, rng: &mut Rng) -> Algolike {
        let view = &self.view;
        let hands = *self.deals.choose(rng).expect("a belief has a deal");
        let mut game = Algolike {
            hands,
            face_up: Numbers::NONE,
            deck: [0; DECK],
            turn: view.turn(),
            missed: Default::default(),
            history: view.history.clone(),
        };
        for (hand, numbers) in view.hands.iter().zip(hands) {
            for (card, number) in hand.0.iter().zip(numbers.iter()) {
                game.missed[usize::from(number)] = card.missed;
                if card.face_up {
                    game.face_up = game.face_up.with(number);
                }
            }
        }

        let mut rest: ArrayVec<u8, { CARDS as usize }> = (Numbers::ALL - hands[0] - hands[1]).iter().collect();
        rest.shuffle(rng);
        if let Some(drawn_at) = rest.iter().position(|&number| Some(number) == view.drawn) {
            rest.swap(0, drawn_at);
        }
        game.deck[DECK - rest.len()..].copy_from_slice(&rest);
        game
    }
}

impl Algolike {
    /// Takes the history back and plays it again, if the rules allow that.
    fn replayed(&self) -> Option<Self> {
        let mut game = self.clone();
        while let Some(attack) = game.history.pop() {
            game.take_back(attack)?;
        }
        for attack in &self.history {
            let seat = game.to_act().first()?;
            let attacker = (!attack.drawn).then_some(attack.attacker);
            let action = game.check(seat, Action { attacker, target: attack.target, guess: attack.guess }).ok()?;
            game.apply(seat, action, &mut NoEvents);
        }
        Some(Self { deck: self.deck, ..game })
    }

    fn take_back(&mut self, attack: Attack) -> Option<()> {
        self.turn = self.turn.checked_sub(1)?;
        let seat = self.turn % 2;
        let attacking = self.hands[seat].at(attack.attacker)?;
        let attacked = self.hands[opponent(seat)].at(attack.target)?;
        self.face_up = self.face_up.without(if attack.is_hit() { attacked } else { attacking });
        let missed = &mut self.missed[usize::from(attacked)];
        *missed = missed.without(attack.guess);
        if self.turn < DECK {
            // A card in the deck is face down, and nobody has guessed at it.
            self.hands[seat] = self.hands[seat].without(attacking);
            self.face_up = self.face_up.without(attacking);
            self.missed[usize::from(attacking)] = Numbers::NONE;
            self.deck[self.turn] = attacking;
        }
        Some(())
    }
}
