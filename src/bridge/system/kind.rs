use fearless_simd::{prelude::*, u16x32};

use crate::bridge::{BySuit, Hand, Holding, Rank};
use crate::{SimdLevel, binomial::binomial, simd::dispatch};

/// All that a rule can see of a holding: its length, and which honours it has. There are 288.
//
//  8   5 4   0
//  length AKQJT
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::bridge) struct Kind(u16);

const HONOURS: u32 = Rank::HONOURS.len() as u32;
const SPOTS: u32 = Rank::ALL.len() as u32 - HONOURS;

/// For each number of spot cards, the sets of that many, and how many sets those are.
static SPOT_SETS: [([u8; binomial(SPOTS, SPOTS / 2) as usize], u64); SPOTS as usize + 1] = {
    let mut table = [([0; _], 0); _];
    let mut set = 0u16;
    while set < 1 << SPOTS {
        let (sets, len) = &mut table[set.count_ones() as usize];
        sets[*len as usize] = set as u8;
        *len += 1;
        set += 1;
    }
    table
};

impl Kind {
    pub(super) const VOID: Self = Self(0);

    /// Every [index](Self::index) is below this.
    pub(in crate::bridge) const INDICES: usize = 16 << HONOURS;

    #[inline(always)]
    pub(in crate::bridge) const fn of(holding: Holding) -> Self {
        Self((holding.len() as u16) << HONOURS | holding.0 >> SPOTS)
    }

    pub(in crate::bridge) fn all() -> impl Iterator<Item = Self> {
        (0..=Hand::LEN as u8).flat_map(Self::with_length)
    }

    pub(in crate::bridge) fn with_length(length: u8) -> impl Iterator<Item = Self> {
        let possible = move |honours: &u16| {
            u32::from(length).checked_sub(honours.count_ones()).is_some_and(|spots| spots <= SPOTS)
        };
        (0..1 << HONOURS)
            .filter(possible)
            .map(move |honours| Self(u16::from(length) << HONOURS | honours))
    }

    #[inline(always)]
    pub(in crate::bridge) const fn index(self) -> usize {
        self.0 as usize % Self::INDICES
    }

    pub(in crate::bridge) const fn len(self) -> u8 {
        (self.0 >> HONOURS) as u8
    }

    /// A holding of this kind with middling spot cards.
    pub(in crate::bridge) fn example(self) -> Holding {
        self.holding(self.holdings() as usize / 2)
    }

    /// How many holdings are of this kind.
    pub(super) fn holdings(self) -> u64 {
        SPOT_SETS[self.spots() as usize].1
    }

    /// One of those holdings, by its number from 0.
    pub(super) fn holding(self, number: usize) -> Holding {
        Holding(
            (self.0 % (1 << HONOURS)) << SPOTS
                | u16::from(SPOT_SETS[self.spots() as usize].0[number]),
        )
    }

    const fn spots(self) -> u32 {
        self.len() as u32 - (self.0 % (1 << HONOURS)).count_ones()
    }
}

/// All that a rule can see of a hand.
pub(in crate::bridge) type Kinds = BySuit<Kind>;

impl Kinds {
    #[inline(always)]
    pub(in crate::bridge) fn of(hand: Hand) -> Self {
        Self::from_fn(|suit| Kind::of(hand.holding(suit)))
    }

    pub(in crate::bridge) fn of_each(level: SimdLevel, hands: &[Hand], kinds: &mut [Self]) {
        let done = dispatch!(level, simd => Self::by_eights(simd, hands, kinds), else 0);
        for (kinds, &hand) in kinds.iter_mut().zip(hands).skip(done) {
            *kinds = Self::of(hand);
        }
    }

    /// Gives how many hands it has done.
    #[inline(always)]
    fn by_eights<S: Simd>(simd: S, hands: &[Hand], kinds: &mut [Self]) -> usize {
        let (hands, _) = hands.as_chunks::<8>();
        for (kinds, hands) in kinds.as_chunks_mut::<8>().0.iter_mut().zip(hands) {
            let holdings = u16x32::from_fn(simd, |lane| hands[lane / 4].0.0[lane % 4].0);
            let found = (holdings.count_ones() << HONOURS | holdings >> SPOTS).to_array();
            *kinds = bytemuck::cast::<_, [[u16; 4]; 8]>(found).map(|suits| Self(suits.map(Kind)));
        }
        8 * hands.len()
    }
}
