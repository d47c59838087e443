//! Counts in the packed form that kernels work on, and the table that it indexes.

use std::{array, ops::Add};

use super::{
    Tile,
    rules::{COPIES, Score, SuitKey},
};

/// For each suit, its counts as a number in base 5. Adding a tile is one vector addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Keys([u32; 4]);

/// Whether a tile is drawn or put back.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forward,
    Back,
}

/// What each tile adds, in each direction. Any byte is in bounds, which saves a check.
static STEPS: [[Keys; 256]; 2] = {
    let mut steps = [[Keys([0; 4]); 256]; 2];
    let mut index = 0;
    while index < Tile::KINDS {
        let tile = Tile::ALL[index];
        let step = SuitKey::BASE.pow(tile.number() as u32 - 1);
        steps[Direction::Forward as usize][index].0[tile.suit() as usize] = step;
        steps[Direction::Back as usize][index].0[tile.suit() as usize] = step.wrapping_neg();
        index += 1;
    }
    steps
};

/// The suit-decomposition table, in two steps so that the large one has an entry of one byte.
static SCORE_CLASSES: &[u8; SuitKey::TABLE_LEN] =
    include_bytes!(concat!(env!("OUT_DIR"), "/score_classes.bin"));
static SCORES: [u32; 256] = {
    let scores = include!(concat!(env!("OUT_DIR"), "/scores.rs"));
    let mut padded = [0; 256];
    padded.split_at_mut(scores.len()).0.copy_from_slice(&scores);
    padded
};

impl Keys {
    pub(super) const EMPTY: Self = Self([0, 0, 0, SuitKey::HONORS]);

    /// The sum of the keys of four seats that hold a whole set between them.
    ///
    /// No other 136 tiles have this sum: five of a kind would carry into the next digit, and so
    /// lower the sum of the digits below 136.
    pub(super) const WHOLE_SET: Self = {
        let mut sum = [0, 0, 0, 4 * SuitKey::HONORS];
        let mut index = 0;
        while index < Tile::KINDS {
            let suit = Tile::ALL[index].suit() as usize;
            sum[suit] += COPIES as u32 * STEPS[0][index].0[suit];
            index += 1;
        }
        Self(sum)
    };

    #[inline(always)]
    pub(super) fn with(self, tile: Tile) -> Self {
        self.moved(Direction::Forward, tile)
    }

    #[inline(always)]
    pub(super) fn moved(self, direction: Direction, tile: Tile) -> Self {
        self + STEPS[direction as usize][tile.index()]
    }

    #[inline(always)]
    pub(super) fn score(&self) -> Score {
        let score = |suit: usize| {
            Score(SCORES[usize::from(SCORE_CLASSES[self.0[suit] as usize % SuitKey::TABLE_LEN])])
        };
        score(0) + score(1) + score(2) + score(3)
    }
}

impl Add for Keys {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|suit| self.0[suit].wrapping_add(other.0[suit])))
    }
}
