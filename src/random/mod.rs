//! Seeded runs of random cases.
//!
//! A run is cut into blocks, of 1,024 cases unless those are slow to make, and each block has a stream of its own. So any thread
//! or machine can make any part of a run, and a shorter run is a prefix of a longer one.

mod dice_cup;
mod source;
mod stream;

use std::ops::Range;

pub(crate) use dice_cup::DiceCup;
pub(crate) use source::{Block, Blocks, generate, generate_blocks};
pub(crate) use stream::{Dice, Stream, Throw, scramble};

/// Some consecutive cases of the endless sequence that a seed stands for.
///
/// ```
/// use handmill::random::{Run, Shard};
///
/// let second_third = Run::new(42, 1000).shard(Shard::new(2, 3).unwrap());
/// assert_eq!(second_third.cases, 333..666);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Fixes the sequence.
    pub seed: u64,
    /// The indices of the cases in the sequence, from 0.
    pub cases: Range<u64>,
}

impl Run {
    /// The first `count` cases of `seed`.
    pub fn new(seed: u64, count: u64) -> Self {
        Self { seed, cases: 0..count }
    }

    /// The number of cases.
    pub fn len(&self) -> u64 {
        self.cases.end.saturating_sub(self.cases.start)
    }

    /// Whether there are no cases.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// One of several consecutive parts, whose sizes differ by one case at most.
    pub fn shard(self, shard: Shard) -> Self {
        let boundary = |part: u64| {
            self.cases.start
                + (u128::from(self.len()) * u128::from(part) / u128::from(shard.of)) as u64
        };
        Self { seed: self.seed, cases: boundary(shard.part - 1)..boundary(shard.part) }
    }
}

/// Which part of a run, out of how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: u64,
    of: u64,
}

impl Shard {
    /// Part `part` of `of`, if it is from 1 to `of`.
    pub fn new(part: u64, of: u64) -> Option<Self> {
        (1..=of).contains(&part).then_some(Self { part, of })
    }
}
