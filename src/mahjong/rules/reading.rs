use super::{Suit, SuitMeld};

/// One way to split all the tiles of a suit into melds and perhaps a pair.
///
/// | Bits | Hold |
/// |---|---|
/// | 0-8 | the indices at which runs start |
/// | 9-17 | those of triplets |
/// | 18-26 | that of the pair |
/// | 27-28 | how often two runs are the same |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SuitReading(pub u32);

impl SuitReading {
    const WIDTH: usize = Suit::MAX_KINDS;

    /// Equal melds must stand together.
    pub(crate) fn new(melds: &[SuitMeld], pair: Option<usize>) -> Self {
        let bit = |meld: &SuitMeld| match *meld {
            SuitMeld::Run(index) => 1 << index,
            SuitMeld::Triplet(index) => 1 << (Self::WIDTH + index),
        };
        let twins: usize =
            melds.chunk_by(|one, other| one == other).map(|same| same.len() / 2).sum();
        let pair = pair.map_or(0, |index| 1 << (2 * Self::WIDTH + index));
        Self(
            melds
                .iter()
                .map(bit)
                .fold(pair | (twins as u32) << (3 * Self::WIDTH), |all, bit| all | bit),
        )
    }

    /// Its runs, its triplets and its pair, each as a bit for each index.
    #[inline(always)]
    pub(crate) fn indices(self) -> [u64; 3] {
        [0, 1, 2].map(|part| u64::from(self.0 >> (part * Self::WIDTH)) % (1 << Self::WIDTH))
    }

    #[inline(always)]
    pub(crate) fn twin_runs(self) -> u8 {
        (self.0 >> (3 * Self::WIDTH)) as u8
    }
}
