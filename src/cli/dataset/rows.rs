//! One game's decisions, packed.

use std::ops::Range;

use crate::{
    engine::{Outcome, Seat},
    sim::rewards,
    wire::{Choice, FeatureSpace, Position, Result},
};

/// Where each field lies in a packed row. Numbers are little-endian, and the mask has a bit for each action id.
pub struct Fields {
    pub observation: Range<usize>,
    pub mask: Range<usize>,
    pub action: Range<usize>,
    pub seat: Range<usize>,
    pub game: Range<usize>,
    pub reward: Range<usize>,
}

impl Fields {
    pub fn of(space: &FeatureSpace) -> Self {
        let mut end = 0;
        let [observation, mask, action, seat, game, reward] =
            [space.feature_count, space.action_count.div_ceil(8), 8, 1, 8, 4].map(|width| {
                end += width;
                end - width..end
            });
        Self { observation, mask, action, seat, game, reward }
    }

    pub fn width(&self) -> usize {
        self.reward.end
    }
}

pub struct Rows {
    space: &'static FeatureSpace,
    bytes: Vec<u8>,
}

impl Rows {
    pub fn new(space: &'static FeatureSpace) -> Self {
        Self { space, bytes: Vec::new() }
    }

    pub fn add(&mut self, position: &dyn Position, seat: Seat, choice: &Choice) -> Result<()> {
        let (space, fields, start) = (self.space, Fields::of(self.space), self.bytes.len());
        self.bytes.resize(start + fields.width(), 0);
        let row = &mut self.bytes[start..];
        row[fields.observation].copy_from_slice(&(space.features)(position, seat));
        for id in (space.action_ids)(position, seat) {
            row[fields.mask.start + id as usize / 8] |= 1 << (id % 8);
        }
        row[fields.action].copy_from_slice(&i64::from((space.id_of)(position, seat, choice)?).to_le_bytes());
        row[fields.seat.start] = seat as u8;
        Ok(())
    }

    /// With what only the game's end tells.
    pub fn finish(mut self, game: u64, outcome: &Outcome) -> Vec<u8> {
        let (fields, rewards) = (Fields::of(self.space), rewards(outcome).collect::<Vec<_>>());
        for row in self.bytes.chunks_mut(fields.width()) {
            let reward = rewards[usize::from(row[fields.seat.start])];
            row[fields.game.clone()].copy_from_slice(&game.to_le_bytes());
            row[fields.reward.clone()].copy_from_slice(&reward.to_le_bytes());
        }
        self.bytes
    }
}
