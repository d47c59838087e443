use fearless_simd::{prelude::*, u16x32};

use crate::bridge::{BySuit, Hand, Holding, Rank};
use crate::{SimdLevel, simd::dispatch};

/// All that most rules see of a holding: its length, and which honours it has. There are 288.
//
//  8   5 4   0
//  length AKQJT
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct HoldingKey(u16);

const HONOURS: u32 = Rank::HONOURS.len() as u32;
const SPOTS: u32 = Rank::ALL.len() as u32 - HONOURS;

impl HoldingKey {
    /// Every [index](Self::index) is below this.
    pub(super) const INDICES: usize = 1 << u16::BITS;

    #[inline(always)]
    pub(super) const fn of(holding: Holding) -> Self {
        Self((holding.len() as u16) << HONOURS | holding.0 >> SPOTS)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The holding of this key with the lowest spot cards.
    fn example(self) -> Holding {
        let honours = self.0 % (1 << HONOURS);
        let spots = (self.0 >> HONOURS) as u8 - honours.count_ones() as u8;
        Holding(honours << SPOTS | Holding::lowest(spots).0)
    }
}

/// The key of each suit of a hand.
pub(super) type HandKey = BySuit<HoldingKey>;

impl HandKey {
    #[inline(always)]
    pub(super) fn of(hand: Hand) -> Self {
        Self::from_fn(|suit| HoldingKey::of(hand.holding(suit)))
    }

    pub(super) fn example(self) -> Hand {
        Hand(BySuit(self.0.map(HoldingKey::example)))
    }

    pub(super) fn of_each(level: SimdLevel, hands: &[Hand], keys: &mut [Self]) {
        let done = dispatch!(level, simd => Self::by_eights(simd, hands, keys), else 0);
        for (keys, &hand) in keys.iter_mut().zip(hands).skip(done) {
            *keys = Self::of(hand);
        }
    }

    /// Gives how many hands it has done.
    #[inline(always)]
    fn by_eights<S: Simd>(simd: S, hands: &[Hand], keys: &mut [Self]) -> usize {
        let (hands, _) = hands.as_chunks::<8>();
        for (keys, hands) in keys.as_chunks_mut::<8>().0.iter_mut().zip(hands) {
            let holdings = u16x32::from_fn(simd, |lane| hands[lane / 4].0.0[lane % 4].0);
            let found = (holdings.count_ones() << HONOURS | holdings >> SPOTS).to_array();
            *keys =
                bytemuck::cast::<_, [[u16; 4]; 8]>(found).map(|suits| Self(suits.map(HoldingKey)));
        }
        8 * hands.len()
    }
}
