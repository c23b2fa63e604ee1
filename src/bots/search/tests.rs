use rand::SeedableRng;

use super::*;
use crate::engine::{Illegal, Infer, Seats, Seed, Setup, Sink};

const BOXES: u8 = 4;
const TRUCE: u8 = BOXES;

/// Two small games with known answers.
#[derive(Clone, Debug, PartialEq)]
enum Toy {
    /// Take one or two stones in turn. Whoever takes the last wins.
    Nim { stones: u8, turn: Seat },
    /// At the same time, seat 1 hides in a box or settles for a tie, and seat 0 opens a box.
    HideAndSeek([Option<u8>; 2]),
}

impl Game for Toy {
    const NAME: &'static str = "toy";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;
    const USUAL_SEATS: usize = 2;
    const RULES_VERSION: u32 = 1;
    type Action = u8;
    type View = (Viewer, Self);
    type Event = ();

    fn deal(_: &Setup, _: &Seed, _: &mut impl Sink<()>) -> Self {
        Self::HideAndSeek([None; 2])
    }

    fn seat_count(&self) -> usize {
        2
    }

    fn to_act(&self) -> Seats {
        let must_act = |&seat: &Seat| match *self {
            Self::Nim { stones, turn } => stones > 0 && seat == turn,
            Self::HideAndSeek(boxes) => boxes[seat].is_none(),
        };
        (0..2).filter(must_act).fold(Seats::NONE, Seats::with)
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<u8>) {
        *out = match *self {
            Self::Nim { stones, .. } => (1..=stones.min(2)).collect(),
            Self::HideAndSeek(_) => (0..BOXES).chain((seat == 1).then_some(TRUCE)).collect(),
        };
    }

    fn check(&self, _: Seat, action: u8) -> Result<u8, Illegal> {
        Ok(action)
    }

    fn apply(&mut self, seat: Seat, action: u8, _: &mut impl Sink<()>) {
        match self {
            Self::Nim { stones, turn } => (*stones, *turn) = (*stones - action, 1 - seat),
            Self::HideAndSeek(boxes) => boxes[seat] = Some(action),
        }
    }

    fn view(&self, viewer: Viewer) -> Self::View {
        (viewer, self.clone())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.to_act() == Seats::NONE).then(|| match *self {
            Self::Nim { turn, .. } => Outcome::won_by(1 - turn),
            Self::HideAndSeek([_, Some(TRUCE)]) => Outcome::lowest_first(&[0, 0]),
            Self::HideAndSeek([opened, hidden]) => Outcome::won_by(usize::from(opened != hidden)),
        })
    }
}

impl Infer for Toy {
    type Prior = ();
    type Belief = Self;

    fn belief((_, game): &Self::View, (): &()) -> Result<Self, Illegal> {
        Ok(game.clone())
    }

    fn sample(game: &Self, _: &mut Rng) -> Self {
        game.clone()
    }
}

fn choice(guide: impl Guide<Toy>, game: &Toy, seat: Seat, simulations: u32, seed: u64) -> u8 {
    let mut legal = Vec::new();
    game.legal_actions(seat, &mut legal);
    let search = Search { guide, prior: (), simulations, exploration: 0.7 };
    legal[search.choose(&game.view(Viewer::Seat(seat)), &legal, &mut Rng::seed_from_u64(seed))]
}

#[test]
fn the_tree_finds_a_win_that_is_many_moves_deep() {
    for stones in [7, 8, 10, 11] {
        assert_eq!(choice(Unguided, &Toy::Nim { stones, turn: 0 }, 0, 5000, 1), stones % 3);
    }
}

/// If the seeker could answer the hider's choice in the tree, hiding would look hopeless.
#[test]
fn seats_that_act_at_once_do_not_see_each_others_choice() {
    let mut counts = [0; BOXES as usize + 1];
    (0..80).for_each(|seed| counts[usize::from(choice(Unguided, &Toy::HideAndSeek([None; 2]), 1, 500, seed))] += 1);
    assert!(counts[..BOXES.into()].iter().all(|&count| count >= 8) && counts[usize::from(TRUCE)] == 0, "{counts:?}");
}

#[test]
fn the_same_view_and_generator_give_the_same_choice_even_with_one_simulation() {
    let choices = |simulations| -> Vec<u8> {
        (0..20).map(|seed| choice(Unguided, &Toy::HideAndSeek([None; 2]), 0, simulations, seed)).collect()
    };
    assert_eq!((choices(1), choices(100)), (choices(1), choices(100)));
}

#[test]
fn a_cut_off_takes_the_place_of_the_outcome() {
    /// Wrongly believes that seat 0 does well to leave five stones.
    struct Superstitious;
    impl Guide<Toy> for Superstitious {
        const SIMULATIONS: u32 = 100;

        fn cut_off(&self, _: &(Viewer, Toy), game: &Toy, _: u32) -> Option<Shares> {
            Some(std::array::from_fn(|seat| {
                if seat == 0 { f32::from(matches!(game, Toy::Nim { stones: 5, .. })) } else { 0.0 }
            }))
        }
    }
    assert_eq!(choice(Superstitious, &Toy::Nim { stones: 7, turn: 0 }, 0, 100, 1), 2);
}
