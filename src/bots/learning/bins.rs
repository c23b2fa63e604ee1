//! From features, which are bytes of any scale, to inputs that are 0 or 1.
//!
//! Each input stands for a range of one feature's values. A count so needs no scaling, and a network can treat
//! "exactly two" as readily as "many". A feature that is 0 sets no input.

const MOST_BINS_A_FEATURE: usize = 16;

/// An input that is 1 while that feature lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bin {
    pub feature: usize,
    pub low: u8,
    pub high: u8,
}

#[derive(Clone)]
pub struct Bins {
    bins: Vec<Bin>,
    /// By feature.
    firsts: Vec<usize>,
}

impl Bins {
    /// `None` unless the bins cover the values from 1 to 255 of each feature in turn.
    pub fn new(bins: Vec<Bin>) -> Option<Self> {
        let (mut firsts, mut next) = (Vec::new(), (0, 1));
        for (at, bin) in bins.iter().enumerate() {
            if (bin.feature, bin.low) != next || bin.high < bin.low {
                return None;
            }
            firsts.extend((bin.low == 1).then_some(at));
            next = bin.high.checked_add(1).map_or((bin.feature + 1, 1), |low| (bin.feature, low));
        }
        (next.1 == 1).then_some(Self { bins, firsts })
    }

    pub fn all(&self) -> &[Bin] {
        &self.bins
    }

    pub fn feature_count(&self) -> usize {
        self.firsts.len()
    }

    /// The inputs that are 1.
    pub fn inputs(&self, features: &[u8]) -> Vec<(usize, f32)> {
        let mut inputs = Vec::with_capacity(128);
        // Most features are 0, and eight are passed over at once.
        for (values, firsts) in features.chunks(8).zip(self.firsts.chunks(8)).filter(|(values, _)| **values != [0; 8]) {
            for (&value, &first) in values.iter().zip(firsts).filter(|&(&value, _)| value > 0) {
                inputs.push((first + self.bins[first..].iter().take_while(|bin| bin.high < value).count(), 1.0));
            }
        }
        inputs
    }
}

/// The values that each feature has been seen to take.
pub struct Census(Vec<[bool; 256]>);

impl Census {
    pub fn new(feature_count: usize) -> Self {
        Self(vec![[false; 256]; feature_count])
    }

    pub fn add(&mut self, features: &[u8]) {
        self.0.iter_mut().zip(features).for_each(|(seen, &value)| seen[usize::from(value)] = true);
    }

    /// A bin for each value that was seen, or for several neighbours if there are many.
    pub fn bins(&self) -> Bins {
        let mut bins = Vec::new();
        for (feature, seen) in self.0.iter().enumerate() {
            let values: Vec<u8> = (1..=u8::MAX).filter(|&value| seen[usize::from(value)]).collect();
            let mut low = 1;
            for &next in values.iter().step_by(values.len().div_ceil(MOST_BINS_A_FEATURE).max(1)).skip(1) {
                bins.push(Bin { feature, low, high: next - 1 });
                low = next;
            }
            bins.push(Bin { feature, low, high: u8::MAX });
        }
        Bins::new(bins).expect("they leave no gap")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_but_0_sets_the_one_input_whose_bin_holds_it() {
        let mut census = Census::new(3);
        (0..=u8::MAX).for_each(|value| census.add(&[0, value % 3 * 5, value]));
        let bins = census.bins();
        assert_eq!(bins.all().len(), 1 + 2 + MOST_BINS_A_FEATURE);
        for value in 0..=u8::MAX {
            let holding = bins.all().iter().enumerate().filter(|(_, bin)| (bin.low..=bin.high).contains(&value));
            let expected: Vec<_> = holding.map(|(at, _)| (at, 1.0)).collect();
            assert_eq!(expected.len(), if value == 0 { 0 } else { 3 });
            assert_eq!(bins.inputs(&[value; 3]), expected);
        }
    }

    #[test]
    fn bins_that_leave_a_value_out_are_refused() {
        let bin = |feature, low, high| Bin { feature, low, high };
        for bins in [vec![bin(0, 1, 9)], vec![bin(0, 1, 9), bin(0, 11, 255)], vec![bin(1, 1, 255)]] {
            assert!(Bins::new(bins).is_none());
        }
    }
}
