//! The shanten tables, which the build script computes.
//!
//! A suit's *distances* are the tiles that it lacks for each number of melds, with and without a
//! pair. Few different sets of distances occur, for one suit or for several together. So each set
//! has a number, and joining suits is a look-up. A suit's *aim* is the number of melds that it is to
//! give to the hand, with or without the pair.

use fearless_simd::{prelude::*, u8x32, u16x16};

use crate::mahjong::{
    keys::SplitKey,
    rules::{SpecialCounts, SuitMeld},
};

macro_rules! table {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

pub(super) const CLASSES: usize = 256;

/// The classes of all holdings of up to fourteen tiles.
static PACKED: &[u8; 1 << 20] = table!("shanten_classes.bin");
static SPECIAL_COUNTS: [u16; CLASSES] = include!(concat!(env!("OUT_DIR"), "/special_counts.rs"));
/// The tiles that are missing for the nearer special form.
pub(super) static SPECIAL_MISSING: &[u8; 1 << 16] = table!("special_distances.bin");
/// What such a hand needs for seven pairs and for thirteen orphans: nothing, a tile that fills a gap,
/// or any tile of the form.
pub(super) static SPECIAL_NEEDS: &[u8; 2 << 16] = table!("special_needs.bin");
/// By the distances of up to two suits, and those of one more.
static JOINED: &[u8; CLASSES * CLASSES] = table!("joined_classes.bin");
/// By the melds wanted, and the distances of two parts of a hand.
static MISSING: &[u8; (SuitMeld::IN_A_HAND as usize + 1) * CLASSES * CLASSES] =
    table!("distances.bin");
/// By the melds wanted, the distances of one suit and those of the other three: the aims of that suit
/// by which the hand is complete soonest. Each is a set of bits.
static BEST_AIMS: &[u8; 2 * (SuitMeld::IN_A_HAND as usize + 1) * CLASSES * CLASSES] =
    table!("best_aims.bin");

/// The best aims of a suit, by the distances of the other three.
pub(super) type BestAims = [[u8; 2]; CLASSES];

/// For each tile of a suit, the set of aims that drawing it brings nearer.
#[derive(Clone, Copy)]
pub(super) struct HelpfulDraws(&'static [u8; 32]);

impl HelpfulDraws {
    /// The key must be of thirteen tiles at most.
    #[inline(always)]
    pub(super) fn of(key: SplitKey) -> Self {
        static STARTS: &[u8; 1 << 21] = table!("helpful_starts.bin");
        static DISTINCT: &[u8] = table!("helpful_draws.bin");
        let start = u32::from_le_bytes(key.look_up(STARTS)) as usize;
        Self(&DISTINCT[start..start + 32].as_chunks().0[0])
    }

    /// A lane for each tile, which is zero unless it helps one of `aims`. The lanes past the ninth
    /// mean nothing.
    #[inline(always)]
    pub(super) fn toward<S: Simd>(self, simd: S, aims: [u8; 2]) -> u16x16<S> {
        u8x32::load_array_ref(simd, self.0).bitcast::<u16x16<S>>() & u16::from_le_bytes(aims)
    }
}

/// All that shanten needs to know of one suit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::mahjong) struct SuitClass {
    pub distances: u8,
    special: u8,
}

impl SuitClass {
    /// The key must be of fourteen tiles at most.
    #[inline(always)]
    pub(in crate::mahjong) fn of(key: SplitKey) -> Self {
        let [distances, special] = key.look_up(PACKED);
        Self { distances, special }
    }

    #[inline(always)]
    pub(super) fn of_each([a, b, c, d]: [SplitKey; 4]) -> [Self; 4] {
        [Self::of(a), Self::of(b), Self::of(c), Self::of(d)]
    }

    /// The best aims of this suit in a hand that wants `melds` and a pair.
    #[inline(always)]
    pub(super) fn best_aims(self, melds: u8) -> &'static BestAims {
        &BEST_AIMS.as_chunks().0.as_chunks().0
            [usize::from(melds.min(SuitMeld::IN_A_HAND)) * CLASSES + usize::from(self.distances)]
    }
}

/// What shanten needs to know of up to three suits together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::mahjong) struct Part {
    pub distances: u8,
    pub special: SpecialCounts,
}

impl From<SuitClass> for Part {
    #[inline(always)]
    fn from(suit: SuitClass) -> Self {
        Self {
            distances: suit.distances,
            special: SpecialCounts(SPECIAL_COUNTS[usize::from(suit.special)]),
        }
    }
}

impl Part {
    #[inline(always)]
    pub(in crate::mahjong) fn with(self, suit: SuitClass) -> Self {
        let distances = self.joined()[usize::from(suit.distances)];
        Self { distances, special: self.special + Self::from(suit).special }
    }

    /// The distances of this part and one more suit, by the distances of that.
    #[inline(always)]
    pub(super) fn joined(self) -> &'static [u8; CLASSES] {
        &JOINED.as_chunks().0[usize::from(self.distances)]
    }

    /// The tiles that are missing for `melds` and a pair, by the distances of the rest of the hand.
    #[inline(always)]
    pub(super) fn missing_with(self, melds: u8) -> &'static [u8; CLASSES] {
        &MISSING.as_chunks().0
            [usize::from(melds.min(SuitMeld::IN_A_HAND)) * CLASSES + usize::from(self.distances)]
    }
}
