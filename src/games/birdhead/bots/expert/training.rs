//! Makes the shipped weights. At each decision the best play and a rival are both played out in the same deal, and
//! the network is fitted to how they fared: above all to the difference, from which much of the luck has cancelled.

use rand::{RngExt, SeedableRng};

use super::{
    inputs::{self, STAKES},
    network::{Judge, NARROW, Network, WEIGHT_STEP, WIDE, WIDE_WEIGHTS, active, dot, highest},
};
use crate::{
    bots::learning::{Adam, add_scaled},
    engine::{Game, Infer, NoEvents, Rng, Seed, Setup, Viewer},
    games::birdhead::{
        Birdhead, BySeat, Cards, MOST_SEATS,
        bots::{sarsa, style::Style},
        plays,
    },
};

const SEED: u64 = 1;
const STEPS: u32 = 170_000;
/// Each plays one round for a step.
const TABLES: usize = 64;
const SEAT_COUNTS: [usize; 8] = [4, 4, 4, 3, 4, 4, 4, 2];
/// The step size falls evenly from this to 0.
const FIRST_RATE: f32 = 0.0006;
const WEIGHT_DECAY: f32 = 0.02;
const LAMBDA: f32 = 0.4;
/// At 0 the two values are fitted apart, and at 1 only their difference is.
const PAIRING: f32 = 0.8;
/// The most that luck adds to a play's value when the rival is picked.
const RIVAL_LUCK: f32 = 0.5;
/// The chance that the game goes on from the rival, so that the network also meets what follows a mistake.
const STRAYING: f32 = 0.05;

/// Who sits with the learner in seat 0.
#[derive(Clone, Copy)]
enum Others {
    Learners,
    Bots(Style),
}

#[test]
#[ignore = "writes the shipped weights"]
fn train_expert() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/weights/birdhead-expert.bin");
    std::fs::write(path, train(STEPS)).unwrap();
}

/// Gives a weights file.
fn train(steps: u32) -> Vec<u8> {
    let rng = &mut Rng::seed_from_u64(SEED);
    let layers = [(WIDE_WEIGHTS, 0.05), ((WIDE + 1) * NARROW, 0.2), (STAKES * NARROW, 0.05)];
    let reaches = layers.into_iter().flat_map(|(count, reach)| std::iter::repeat_n(reach, count));
    let mut network = Network { weights: reaches.map(|reach| rng.random_range(-reach..reach)).collect() };
    let (mut adam, mut gradient) = (Adam::new(network.weights.len()), vec![0.0; network.weights.len()]);
    let mut tables: Vec<_> = SEAT_COUNTS.iter().cycle().take(TABLES).map(|&seats| new_table(seats, rng)).collect();
    for step in 0..steps {
        for (game, others) in &mut tables {
            let (number, points) = (game.table().round(), game.table().minus_points());
            let judges = (0..points.len()).map(|seat| network.judge(points, seat)).collect();
            let (legal, values) = Default::default();
            Round { number, judges, others: *others, gradient: &mut gradient, rng, legal, values }.play(game, true);
            if game.table().is_over() {
                (*game, *others) = new_table(game.seat_count(), rng);
            }
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32);
        adam.step(&mut network.weights, &gradient, rate);
        network.weights.iter_mut().for_each(|weight| *weight -= rate * WEIGHT_DECAY * *weight);
        gradient.fill(0.0);
    }
    network.weights.iter().flat_map(|weight| ((weight / WEIGHT_STEP).round() as i16).to_le_bytes()).collect()
}

fn new_table(seats: usize, rng: &mut Rng) -> (Birdhead, Others) {
    let dealt = Birdhead::deal(&Setup::new::<Birdhead>(seats), &Seed::from_rng(rng), &mut NoEvents);
    // An imagined game deals its later rounds more quickly.
    let game = Birdhead::sample(&Birdhead::belief(&dealt.view(Viewer::Seat(0)), &()).unwrap(), rng);
    let others = match rng.random_range(0..10) {
        0 => Others::Bots(Style::Greedy),
        1 | 2 => Others::Learners,
        _ => Others::Bots(Style::Sarsa),
    };
    (game, others)
}

struct Round<'a> {
    number: u32,
    judges: BySeat<Judge<'a>>,
    others: Others,
    gradient: &'a mut [f32],
    rng: &'a mut Rng,
    legal: Vec<Cards>,
    values: Vec<f32>,
}

impl Round<'_> {
    /// Plays to the end of the round, and gives each seat's λ-return. Only the main line branches and is learnt from.
    fn play(&mut self, game: &mut Birdhead, is_main_line: bool) -> [f32; MOST_SEATS] {
        let (table, seat) = (game.table(), game.table().turn());
        if table.is_over() || table.round() != self.number {
            let gain = |judge: &Judge| judge.stakes.gain(table.minus_points());
            return std::array::from_fn(|seat| self.judges.get(seat).map_or(0.0, gain));
        }
        if let (1.., Others::Bots(style)) = (seat, self.others) {
            let play = style.play(&sarsa::SHIPPED, game, &mut self.legal);
            return self.play_on(game, play, is_main_line);
        }
        plays::list(game.hand(seat), table.to_match(), &mut self.legal);
        match self.legal[..] {
            [only] => self.play_on(game, only, is_main_line),
            _ => self.decide(game, is_main_line),
        }
    }

    fn play_on(&mut self, game: &mut Birdhead, play: Cards, is_main_line: bool) -> [f32; MOST_SEATS] {
        game.apply(game.table().turn(), play, &mut NoEvents);
        self.play(game, is_main_line)
    }

    fn decide(&mut self, game: &mut Birdhead, is_main_line: bool) -> [f32; MOST_SEATS] {
        let seat = game.table().turn();
        self.values.clear();
        self.values.extend(self.judges[seat].values(game.table(), game.hand(seat), &self.legal));
        let (at, value) = highest(self.values.iter().copied());
        let best = self.legal[at];
        let mut returns = if is_main_line {
            self.values[at] = f32::MIN;
            let with_luck = |value: &f32| {
                let luck: f32 = self.rng.random();
                value + RIVAL_LUCK * luck * luck * luck
            };
            let rival = self.legal[highest(self.values.iter().map(with_luck)).0];
            let (before, mut branch, strays) = (game.clone(), game.clone(), self.rng.random::<f32>() < STRAYING);
            let (after_best, after_rival) = if strays { (&mut branch, game) } else { (game, &mut branch) };
            let returns = self.play_on(after_best, best, !strays);
            let rival_return = self.play_on(after_rival, rival, strays)[seat];
            self.learn(&before, [best, rival], [returns[seat], rival_return]);
            returns
        } else {
            self.play_on(game, best, false)
        };
        returns[seat] = LAMBDA * returns[seat] + (1.0 - LAMBDA) * value;
        returns
    }

    /// Adds to the gradient the slopes of the squared errors of the two values, and of their difference.
    fn learn(&mut self, game: &Birdhead, plays: [Cards; 2], targets: [f32; 2]) {
        let (table, hand) = (game.table(), game.hand(game.table().turn()));
        let judge = &self.judges[table.turn()];
        let (view, plays) = (inputs::of_view(table, hand), plays.map(|play| inputs::of_play(table, hand, play)));
        let view_sums = judge.add_rows(judge.start, &view);
        let wide = plays.each_ref().map(|play| judge.add_rows(view_sums, play));
        let narrow = wide.each_ref().map(|wide| judge.narrow(wide));
        let errors = [0, 1].map(|at| dot(&narrow[at], &judge.output) - targets[at]);

        let (wide_part, narrow_part) = self.gradient.split_at_mut(WIDE_WEIGHTS);
        let (stake_rows, rows) = wide_part.as_chunks_mut::<WIDE>().0.split_at_mut(STAKES);
        let (narrow_rows, output_rows) = narrow_part.as_chunks_mut::<NARROW>().0.split_at_mut(WIDE + 1);
        let (mut view_slopes, mut output_slopes) = ([0.0; WIDE], [0.0; NARROW]);
        for at in 0..2 {
            let slope = errors[at] - PAIRING * errors[1 - at];
            add_scaled(&mut output_slopes, &narrow[at], slope);
            let slopes: [f32; NARROW] =
                std::array::from_fn(|unit| f32::from(narrow[at][unit] > 0.0) * slope * judge.output[unit]);
            add_scaled(&mut narrow_rows[WIDE], &slopes, 1.0);
            let mut wide_slopes = [0.0; WIDE];
            for unit in active(&wide[at]) {
                add_scaled(&mut narrow_rows[unit], &slopes, wide[at][unit]);
                wide_slopes[unit] = dot(&judge.narrow_rows[unit], &slopes);
            }
            plays[at].iter().for_each(|&input| add_scaled(&mut rows[usize::from(input)], &wide_slopes, 1.0));
            add_scaled(&mut view_slopes, &wide_slopes, 1.0);
        }
        view.iter().for_each(|&input| add_scaled(&mut rows[usize::from(input)], &view_slopes, 1.0));
        for (at, &gain) in judge.stakes.gains.iter().enumerate() {
            add_scaled(&mut stake_rows[at], &view_slopes, gain);
            add_scaled(&mut output_rows[at], &output_slopes, gain);
        }
    }
}

#[test]
fn a_run_gives_the_same_file_each_time_of_the_size_that_is_shipped() {
    let file = train(1);
    assert!(file == train(1) && file != train(0));
    assert_eq!(Network::from_bytes(&file).weights.len(), super::SHIPPED.weights.len());
}

#[test]
fn the_gradient_is_the_slope_that_nudging_the_weights_shows() {
    let rng = &mut Rng::seed_from_u64(1);
    let (network, (game, others)) = (Network::from_bytes(&train(0)), new_table(4, rng));
    let (table, hand, targets) = (game.table(), game.hand(game.table().turn()), [1.0, -0.5]);
    let plays = [hand.lowest(1), hand.highest(1)];
    let mut gradient = vec![0.0; network.weights.len()];
    let judges = (0..4).map(|seat| network.judge(&[0; 4], seat)).collect();
    let (legal, values) = Default::default();
    Round { number: 1, judges, others, gradient: &mut gradient, rng, legal, values }.learn(&game, plays, targets);

    let narrow_end = WIDE_WEIGHTS + (WIDE + 1) * NARROW;
    for part in [0..STAKES * WIDE, STAKES * WIDE..WIDE_WEIGHTS, WIDE_WEIGHTS..narrow_end, narrow_end..gradient.len()] {
        let loss = |nudge: f32| {
            let mut nudged = Network { weights: network.weights.clone() };
            part.clone().for_each(|at| nudged.weights[at] += nudge * gradient[at]);
            let values: Vec<_> = nudged.judge(&[0; 4], table.turn()).values(table, hand, &plays).collect();
            let [one, other] = [0, 1].map(|at| values[at] - targets[at]);
            (one * one + other * other) / 2.0 - PAIRING * one * other
        };
        let expected: f32 = gradient[part.clone()].iter().map(|slope| slope * slope).sum();
        let found = (loss(1e-4) - loss(-1e-4)) / 2e-4;
        assert!((found / expected - 1.0).abs() < 0.05, "{part:?}: {found} and {expected}");
    }
}
