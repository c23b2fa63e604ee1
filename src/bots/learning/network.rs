//! Dense layers, with ReLU between them. Most inputs and half of the units are 0, so only the others are visited.

use rand::RngExt;

use crate::engine::Rng;

/// The numbers that are not 0, each after its index.
type Sparse = Vec<(usize, f32)>;

#[derive(Clone)]
pub struct Network {
    /// Of the input, of each hidden layer, and of the output.
    widths: Vec<usize>,
    /// For each layer in turn: a row for each of its inputs, and then a row of biases.
    weights: Vec<f32>,
}

/// What the network made of one input.
pub struct Pass {
    /// By layer.
    inputs: Vec<Sparse>,
    pub output: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Layer {
    start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Layer {
    fn row(self, input: usize) -> std::ops::Range<usize> {
        self.start + input * self.outputs..self.start + (input + 1) * self.outputs
    }

    /// Where its rows lie among the network's weights, but for the biases.
    pub fn matrix(self) -> std::ops::Range<usize> {
        self.start..self.biases().start
    }

    pub fn biases(self) -> std::ops::Range<usize> {
        self.row(self.inputs)
    }
}

impl Network {
    /// With random weights, and outputs that are all 0.
    pub fn new(widths: Vec<usize>, rng: &mut Rng) -> Self {
        let mut network = Self { weights: vec![0.0; weight_count(&widths)], widths };
        let layers: Vec<_> = network.layers().collect();
        for layer in &layers[..layers.len() - 1] {
            // He's initialisation.
            let reach = (6.0 / layer.inputs as f32).sqrt();
            network.weights[layer.matrix()].fill_with(|| rng.random_range(-reach..reach));
        }
        network
    }

    /// `None` unless there are as many weights as these widths need.
    pub fn from_weights(widths: Vec<usize>, weights: Vec<f32>) -> Option<Self> {
        (widths.len() >= 2 && weights.len() == weight_count(&widths)).then_some(Self { widths, weights })
    }

    pub fn widths(&self) -> &[usize] {
        &self.widths
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    pub fn layers(&self) -> impl DoubleEndedIterator<Item = Layer> + ExactSizeIterator {
        (0..self.widths.len() - 1).map(|at| Layer {
            start: weight_count(&self.widths[..=at]),
            inputs: self.widths[at],
            outputs: self.widths[at + 1],
        })
    }

    pub fn forward(&self, input: Sparse) -> Pass {
        let mut pass = Pass { inputs: Vec::with_capacity(self.widths.len()), output: Vec::new() };
        pass.inputs.push(input);
        for (at, layer) in self.layers().enumerate() {
            if at > 0 {
                pass.inputs.push(positive(&pass.output));
            }
            pass.output = self.weights[layer.biases()].to_vec();
            for &(index, value) in &pass.inputs[at] {
                add_scaled(&mut pass.output, &self.weights[layer.row(index)], value);
            }
        }
        pass
    }

    /// Given a loss's slope by each output of `pass`, adds its slope by each weight to `gradient`.
    pub fn backward(&self, pass: &Pass, slopes: Vec<f32>, gradient: &mut [f32]) {
        self.propagate(pass, slopes, gradient, false);
    }

    /// [`Network::backward`], which also gives the slope by each input that `pass` was given.
    pub fn backward_to_input(&self, pass: &Pass, slopes: Vec<f32>, gradient: &mut [f32]) -> Vec<f32> {
        self.propagate(pass, slopes, gradient, true)
    }

    fn propagate(&self, pass: &Pass, mut slopes: Vec<f32>, gradient: &mut [f32], to_input: bool) -> Vec<f32> {
        for (at, layer) in self.layers().enumerate().rev() {
            add_scaled(&mut gradient[layer.biases()], &slopes, 1.0);
            for &(index, value) in &pass.inputs[at] {
                add_scaled(&mut gradient[layer.row(index)], &slopes, value);
            }
            if at > 0 || to_input {
                let mut earlier = vec![0.0; layer.inputs];
                for &(index, _) in &pass.inputs[at] {
                    earlier[index] = dot(&self.weights[layer.row(index)], &slopes);
                }
                slopes = earlier;
            }
        }
        slopes
    }
}

pub fn weight_count(widths: &[usize]) -> usize {
    widths.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
}

/// Without a branch, since the signs cannot be predicted.
pub fn positive(values: &[f32]) -> Sparse {
    let (mut kept, mut count) = (vec![(0, 0.0); values.len()], 0);
    for (index, &value) in values.iter().enumerate() {
        kept[count] = (index, value);
        count += usize::from(value > 0.0);
    }
    kept.truncate(count);
    kept
}

#[inline(always)]
pub fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

/// In eight sums, which the compiler can keep in vector registers.
fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (one, other) in ones.iter().zip(others) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_that_nudging_each_weight_shows() {
        let rng = &mut Rng::seed_from_u64(1);
        let mut network = Network::new(vec![5, 11, 9, 3], rng);
        network.weights.fill_with(|| rng.random_range(-1.0..1.0));
        let (input, slopes) = (vec![(0, 1.0), (3, -0.5), (4, 2.0)], vec![1.0, -2.0, 0.5]);
        let mut gradient = vec![0.0; network.weights.len()];
        network.backward(&network.forward(input.clone()), slopes.clone(), &mut gradient);
        assert!(gradient[..11].iter().any(|slope| slope.abs() > 0.1));
        for (at, slope) in gradient.into_iter().enumerate() {
            let loss = |nudge| {
                let mut nudged = network.clone();
                nudged.weights[at] += nudge;
                dot(&nudged.forward(input.clone()).output, &slopes)
            };
            assert!(((loss(1e-3) - loss(-1e-3)) / 2e-3 - slope).abs() < 0.01, "weight {at}");
        }
    }
}
