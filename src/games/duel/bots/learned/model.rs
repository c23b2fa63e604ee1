//! The network. A position is the sum of a row for each of its cards and facts, and a small head judges that sum.

use rand::RngExt;

use super::{
    description::{self, describe},
    inputs::{self, Inputs, ROLES},
};
use crate::{
    bots::learning::{Network, Pass, add_scaled, positive},
    engine::Rng,
    games::duel::{Definition, Duel, action::bits},
};

const WIDTH: usize = 64;
const CARD_UNITS: usize = 32;
const HEAD_UNITS: usize = 32;

type Row = [f32; WIDTH];

/// The widths of the three parts: from a card's description to its row in each role; the facts' rows; and the head.
pub const SHAPES: [&[usize]; 3] =
    [&[description::SIZE, CARD_UNITS, ROLES * WIDTH], &[inputs::ROWS, WIDTH], &[WIDTH, HEAD_UNITS, 1]];

/// By part, a loss's slope by each weight.
pub type Gradient = [Vec<f32>; 3];

#[derive(Clone)]
pub struct Model {
    parts: [Network; 3],
    /// The row of each fact's level. Its weights are the step from the level below, so that near levels learn together.
    rows: Vec<Row>,
}

impl Model {
    /// It gives every position an even chance.
    pub fn untrained(rng: &mut Rng) -> Self {
        let mut parts = SHAPES.map(|widths| Network::new(widths.to_vec(), rng));
        parts[1].weights_mut().fill_with(|| rng.random_range(-0.03..0.03));
        Self::of(parts)
    }

    /// The parts have the [`SHAPES`].
    pub fn of(parts: [Network; 3]) -> Self {
        let mut model = Self { parts, rows: Vec::new() };
        model.change(|_| ());
        model
    }

    pub fn parts(&self) -> &[Network; 3] {
        &self.parts
    }

    pub fn change(&mut self, change: impl FnOnce(&mut [Network; 3])) {
        change(&mut self.parts);
        self.parts[1].weights().as_chunks().0.clone_into(&mut self.rows);
        for level in inputs::scales().flat_map(|scale| scale.skip(1)) {
            let below = self.rows[level - 1];
            add_scaled(&mut self.rows[level], &below, 1.0);
        }
    }

    pub fn zero_gradient(&self) -> Gradient {
        self.parts.each_ref().map(|part| vec![0.0; part.weights().len()])
    }

    /// The log-odds, as the head's own `forward` gives them, but with nothing allocated.
    fn head(&self, sum: &Row) -> f32 {
        let (rows, bias) = self.parts[2].weights().as_chunks::<HEAD_UNITS>();
        let mut units = rows[WIDTH];
        let mut active = 0;
        each_lane::<WIDTH>(|at| active |= u64::from(sum[at] > 0.0) << at);
        for at in bits(active) {
            let (input, row) = (sum[at], &rows[at]);
            each_lane::<HEAD_UNITS>(|unit| units[unit] += input * row[unit]);
        }
        bias[0] + units.iter().zip(&rows[WIDTH + 1]).map(|(unit, weight)| unit.max(0.0) * weight).sum::<f32>()
    }
}

/// Turns slopes by the facts' rows, which [`Evaluator::learn`] gives, into slopes by their weights.
pub fn finish_gradient(gradient: &mut Gradient) {
    let rows: &mut [Row] = gradient[1].as_chunks_mut().0;
    for level in inputs::scales().flat_map(|scale| scale.skip(1).rev()) {
        let above = rows[level];
        add_scaled(&mut rows[level - 1], &above, 1.0);
    }
}

/// A model, for the positions of one table of definitions. It works out each card's rows once.
pub struct Evaluator<'a> {
    model: &'a Model,
    definitions: &'a [Definition],
    /// By definition: its place in `cards`, once it has been met.
    places: Vec<Option<u16>>,
    cards: Vec<Pass>,
}

impl<'a> Evaluator<'a> {
    pub fn new(model: &'a Model, duel: &'a Duel) -> Self {
        Self { model, definitions: &duel.definitions, places: vec![None; duel.definitions.len()], cards: Vec::new() }
    }

    pub fn cards_met(&self) -> usize {
        self.cards.len()
    }

    #[inline]
    fn place(&mut self, definition: u16) -> usize {
        usize::from(*self.places[usize::from(definition)].get_or_insert_with(|| {
            self.cards.push(self.model.parts[0].forward(describe(&self.definitions[usize::from(definition)])));
            (self.cards.len() - 1) as u16
        }))
    }

    fn sum(&mut self, inputs: &Inputs) -> Row {
        let mut sum = self.model.rows[inputs::ROWS];
        add_rows(&mut sum, inputs.rows.iter().map(|&row| &self.model.rows[usize::from(row)]));
        inputs.cards.iter().for_each(|&(definition, _)| _ = self.place(definition));
        let rows = inputs.cards.iter().filter_map(|&(definition, role)| {
            self.cards[usize::from(self.places[usize::from(definition)]?)].output.as_chunks().0.get(role as usize)
        });
        add_rows(&mut sum, rows);
        sum
    }

    /// The chance that the seat whose inputs these are wins.
    pub fn chance(&mut self, inputs: &Inputs) -> f32 {
        logistic(self.model.head(&self.sum(inputs)))
    }

    /// Adds the slopes of the cross-entropy to `gradient`. `target` gets the place of each example in turn, with the
    /// chance that the model gives it, and says what that should have been.
    pub fn learn(&mut self, examples: &[&Inputs], mut target: impl FnMut(usize, f32) -> f32, gradient: &mut Gradient) {
        let ([cards, _, head], [by_cards, by_rows, by_head]) = (&self.model.parts, gradient);
        let (by_rows, mut by_card_rows): (&mut [Row], _) = (by_rows.as_chunks_mut().0, Vec::new());
        for (at, inputs) in examples.iter().enumerate() {
            let pass = head.forward(positive(&self.sum(inputs)));
            let chance = logistic(pass.output[0]);
            let slopes = head.backward_to_input(&pass, vec![chance - target(at, chance)], by_head);
            for row in inputs.rows.iter().map(|&row| usize::from(row)).chain([inputs::ROWS]) {
                add_scaled(&mut by_rows[row], &slopes, 1.0);
            }
            by_card_rows.resize(self.cards.len(), [[0.0; WIDTH]; ROLES]);
            for &(definition, role) in &inputs.cards {
                add_scaled(&mut by_card_rows[self.place(definition)][role as usize], &slopes, 1.0);
            }
        }
        for (pass, slopes) in self.cards.iter().zip(by_card_rows) {
            cards.backward(pass, slopes.as_flattened().to_vec(), by_cards);
        }
    }
}

/// Half a row at a time, which the compiler can keep in registers.
#[inline]
fn add_rows<'a>(sum: &mut Row, rows: impl Iterator<Item = &'a Row> + Clone) {
    const HALF: usize = WIDTH / 2;
    for (half, sum) in sum.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
        let mut kept = *sum;
        for row in rows.clone() {
            each_lane::<HALF>(|at| kept[at] += row[half * HALF + at]);
        }
        *sum = kept;
    }
}

/// A `for` over a range makes a call for each step in a development build, where that took most of the bot's time.
#[inline(always)]
fn each_lane<const LANES: usize>(mut visit: impl FnMut(usize)) {
    let mut lane = 0;
    while lane < LANES {
        visit(lane);
        lane += 1;
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
