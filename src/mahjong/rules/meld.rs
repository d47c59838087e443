use super::{Suit, SuitCounts};

/// The tiles of four melds and a pair.
pub(crate) const MAX_IN_A_HAND: usize = 3 * SuitMeld::IN_A_HAND as usize + 2;

/// Three tiles of one suit that belong together, named by the place of the lowest, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SuitMeld {
    Triplet(usize),
    Run(usize),
}

impl SuitMeld {
    /// A full hand has this many, and a pair.
    pub(crate) const IN_A_HAND: u8 = 4;

    /// Three alike, or three in a row: no runs of honors, and no wrap from nine to one.
    pub(crate) fn all(suit: Suit) -> impl Iterator<Item = Self> {
        let runs = if suit.is_numbered() { suit.len() - 2 } else { 0 };
        (0..suit.len()).map(Self::Triplet).chain((0..runs).map(Self::Run))
    }

    pub(crate) const fn indices(self) -> [usize; 3] {
        match self {
            Self::Triplet(index) => [index; 3],
            Self::Run(index) => [index, index + 1, index + 2],
        }
    }

    pub(crate) fn counts(self) -> SuitCounts {
        SuitCounts::of(&self.indices())
    }
}
