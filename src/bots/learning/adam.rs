//! Kingma and Ba's optimiser.

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Added to each slope. The means of an unused weight would otherwise decay into subnormal numbers, which are slow.
const TRACE: f32 = 1e-16;

#[derive(Clone)]
pub struct Adam {
    pub steps: u64,
    /// By weight, the running means of its slope and of the square of that.
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
}

impl Adam {
    pub fn new(weight_count: usize) -> Self {
        Self { steps: 0, means: vec![0.0; weight_count], squares: vec![0.0; weight_count] }
    }

    /// Moves each weight against its slope, by about `step_size` at most.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], step_size: f32) {
        self.steps = self.steps.saturating_add(1);
        let filled = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let step_size = step_size * filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            let slope = slope + TRACE;
            *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
            *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
            *weight -= step_size * *mean / (square.sqrt() + EPSILON);
        }
    }
}
