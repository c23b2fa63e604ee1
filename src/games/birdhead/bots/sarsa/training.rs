//! Sarsa(λ). An episode is a round, and its reward is what the round did to the seat's chance of first place.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    Network,
    inputs::{self, Inputs},
};
use crate::{
    engine::{Game, NoEvents, Rng, Seat, Seed, Setup},
    games::birdhead::{Birdhead, BySeat, Cards, MOST_SEATS, bots::standing, plays},
};

const LAMBDA: f32 = 0.4;
/// The step size falls evenly from this to 0 over the planned games.
const FIRST_RATE: f32 = 0.003;
/// The chance of a random play falls evenly from the first to the last.
const FIRST_EXPLORATION: f32 = 0.1;
const LAST_EXPLORATION: f32 = 0.02;
/// The share of games against `greedy`, so that the learner meets more than its own style. The rest are self-play.
const GREEDY_GAMES: f32 = 0.6;
/// Brings rewards to about the size of the network's first outputs.
const REWARD_SCALE: f32 = 4.0;
/// The tables of successive games: mostly the usual four.
const SEAT_COUNTS: [usize; 8] = [4, 4, 4, 3, 4, 4, 4, 2];

/// Keeps the games of training and of evaluation apart from each other, and from the arena's.
#[derive(Clone, Copy)]
enum Purpose {
    FirstWeights = 1,
    Training,
    Evaluation,
}

/// A run of training, as far as it has come. Each game depends only on this, so a run resumes exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Training {
    pub progress: Progress,
    pub network: Network,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub seed: u64,
    pub games_planned: u32,
    pub games_played: u32,
    pub curve: Vec<Evaluation>,
}

impl Progress {
    /// How many games an evaluation plays: fewer in a short run, which they would otherwise outweigh.
    pub fn evaluation_games(&self) -> u32 {
        (self.games_planned / 10).clamp(100, 2000)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub after_games: u32,
    /// Of one seat against three `greedy`.
    pub win_share: f32,
}

/// A decision, kept until its round is scored.
struct Step {
    view: Inputs,
    play: Inputs,
}

impl Training {
    pub fn new(seed: u64, games_planned: u32) -> Self {
        let network = Network::untrained(&mut rng_for(seed, Purpose::FirstWeights, 0));
        Self { progress: Progress { seed, games_planned, games_played: 0, curve: Vec::new() }, network }
    }

    /// Plays one game and learns from each of its rounds.
    pub fn play_game(&mut self) {
        let Progress { seed, games_planned, games_played, .. } = self.progress;
        let mut rng = rng_for(seed, Purpose::Training, games_played);
        let still_to_go = 1.0 - games_played as f32 / games_planned as f32;
        let rate = FIRST_RATE * still_to_go;
        let exploration = LAST_EXPLORATION + (FIRST_EXPLORATION - LAST_EXPLORATION) * still_to_go;
        let seats = SEAT_COUNTS[games_played as usize % SEAT_COUNTS.len()];
        let learners = if rng.random::<f32>() < GREEDY_GAMES { 1 } else { seats };

        let mut game = Birdhead::deal(&Setup::new::<Birdhead>(seats), &Seed::from_rng(&mut rng), &mut NoEvents);
        let (mut episodes, mut legal): ([Vec<Step>; MOST_SEATS], _) = Default::default();
        while !game.table().is_over() {
            let before: BySeat<u8> = game.table().minus_points().iter().copied().collect();
            while game.table().minus_points() == &before[..] {
                let seat = game.table().turn();
                let play = if seat < learners {
                    self.explore(&game, exploration, &mut episodes[seat], &mut legal, &mut rng)
                } else {
                    greedy_play(&game, seat)
                };
                game.apply(seat, play, &mut NoEvents);
            }
            for (seat, episode) in episodes[..learners].iter_mut().enumerate() {
                let gain = standing::share(game.table().minus_points(), seat) - standing::share(&before, seat);
                self.learn(episode, REWARD_SCALE * gain, rate);
            }
        }
        self.progress.games_played += 1;
    }

    /// The best play, or now and then any. A forced play is no decision, and is not recorded.
    fn explore(
        &self,
        game: &Birdhead,
        chance: f32,
        episode: &mut Vec<Step>,
        legal: &mut Vec<Cards>,
        rng: &mut Rng,
    ) -> Cards {
        let (table, hand) = (game.table(), game.hand(game.table().turn()));
        game.legal_actions(table.turn(), legal);
        let play = legal[super::choose(&self.network, chance, table, hand, legal, rng)];
        if legal.len() > 1 {
            episode.push(Step { view: inputs::of_view(table, hand), play: inputs::of_play(table, hand, play) });
        }
        play
    }

    /// Moves each decision's value towards its λ-return: the forward view of eligibility traces, which costs less
    /// for episodes this short.
    fn learn(&mut self, episode: &mut Vec<Step>, reward: f32, rate: f32) {
        let mut target = reward;
        while let Some(step) = episode.pop() {
            let value = self.network.learn(&step.view, &step.play, target, rate);
            target = LAMBDA * target + (1.0 - LAMBDA) * value;
        }
    }

    /// Plays against three `greedy` without exploring, on the same deals each time, and adds the result to the curve.
    pub fn evaluate(&mut self) -> Evaluation {
        let mut legal = Vec::new();
        let win_share = |number| {
            let seed = Seed::from_rng(&mut rng_for(self.progress.seed, Purpose::Evaluation, number));
            let mut game = Birdhead::deal(&Setup::new::<Birdhead>(Birdhead::USUAL_SEATS), &seed, &mut NoEvents);
            while let Some(seat) = game.to_act().first() {
                let play = if seat == 0 { self.network.play(&game, &mut legal) } else { greedy_play(&game, seat) };
                game.apply(seat, play, &mut NoEvents);
            }
            standing::share(game.table().minus_points(), 0)
        };
        let games = self.progress.evaluation_games();
        let win_share = (0..games).map(win_share).sum::<f32>() / games as f32;
        let evaluation = Evaluation { after_games: self.progress.games_played, win_share };
        self.progress.curve.push(evaluation);
        evaluation
    }
}

fn greedy_play(game: &Birdhead, seat: Seat) -> Cards {
    plays::highest(game.hand(seat), game.table().to_match())
}

fn rng_for(seed: u64, purpose: Purpose, game: u32) -> Rng {
    Seed::from_number(seed).bot_rng(u32::MAX - purpose as u32, game)
}
