//! What `search` knows of Algolike.

use super::{
    exact::Exact,
    odds::{LAST_DRAW, win_chance},
    reading::Shot,
};
use crate::{
    bots::search::{Guide, Shares},
    engine::{Game, Rng, Seat, Viewer},
    games::algolike::{Action, Algolike, DECK, View, opponent},
};

/// After so many turns, the odds judge a rollout with less noise than its end would.
const ROLLOUT_TURNS: u32 = 2;
/// The part of an evaluation that counts cards, so that it plays on soundly in a game that seems decided.
const CARD_SHARE: f32 = 0.1;

/// Both seats play on as `exact` does.
pub struct ExactRollouts;

impl Guide<Algolike> for ExactRollouts {
    const SIMULATIONS: u32 = 20_000;
    const EXPLORATION: f32 = 0.4;
    const OTHERS_FOLLOW_POLICY: bool = true;
    const VISITS_TO_BRANCH: u32 = 2000;

    fn rollout_action(&self, game: &Algolike, seat: Seat, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        let view = game.view(Viewer::Seat(seat));
        let Shot { target, guess } = Exact::shot(&view, rng);
        let attacker = view.hands[seat].face_down_positions().next().filter(|_| !view.card_drawn);
        Action { attacker, target, guess }
    }

    fn cut_off(&self, start: &View, game: &Algolike, rollout_steps: u32) -> Option<Shares> {
        if rollout_steps < ROLLOUT_TURNS && start.turn() + 1 < LAST_DRAW {
            return None;
        }
        let view = game.view(Viewer::Spectator);
        let (turn, seat) = (view.turn(), view.attacking_seat());
        let [own, other] = [seat, opponent(seat)].map(|seat| view.hands[seat].face_down_positions().count());
        let wins = if turn < DECK { win_chance(turn, own) } else { f32::from(own >= other) };
        let share = (1.0 - CARD_SHARE) * wins + CARD_SHARE * own as f32 / (own + other) as f32;
        let mut shares = Shares::default();
        (shares[seat], shares[opponent(seat)]) = (share, 1.0 - share);
        Some(shares)
    }
}
