mod belief;
mod features;
mod reasons;
mod rules;

use super::{Action, Algolike};
use crate::engine::{Game, NoEvents};

crate::conformance::built_in::tests!(crate::games::algolike::audit::suite());

/// Seat 0 holds 3 and 8, and will draw 5, 0, 10 and 7. Seat 1 holds 2 and 9, and will draw 6, 11, 1 and 4.
pub const DEAL: [u8; 12] = [8, 3, 2, 9, 5, 6, 0, 11, 10, 1, 7, 4];

/// Eight wrong guesses. They leave face down the 3 and 8 of seat 0, and the 2 and 9 of seat 1, at positions 1 and 4.
pub const TO_THE_EMPTY_DECK: [(u8, u8); 8] = [(0, 0), (0, 0), (0, 1), (1, 1), (0, 4), (1, 2), (1, 3), (1, 9)];

/// That deal after these attacks, each a target and a guess.
pub fn played(attacks: &[(u8, u8)]) -> Algolike {
    let mut game = Algolike::dealt_from(DEAL, &mut NoEvents);
    for &(target, guess) in attacks {
        play(&mut game, Action { attacker: None, target, guess });
    }
    game
}

fn play(game: &mut Algolike, action: Action) {
    let seat = game.to_act().first().expect("the game goes on");
    game.apply(seat, game.check(seat, action).unwrap(), &mut NoEvents);
}
