//! The shanten tables, which the build script computes.
//!
//! A suit's *distances* are the tiles that it lacks for each number of melds, with and without a
//! pair. Few different sets of distances occur, for one suit or for several together. So each set
//! has a number, and joining suits is a look-up.

use crate::mahjong::{
    keys::SplitKey,
    rules::{IndicesByAim, SpecialCounts, SuitMeld},
};

macro_rules! table {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

const CLASSES: usize = 256;

/// The classes of all holdings of up to fourteen tiles.
static PACKED: &[u8; 1 << 20] = table!("shanten_classes.bin");
static SPECIAL_COUNTS: [u16; CLASSES] = include!(concat!(env!("OUT_DIR"), "/special_counts.rs"));
/// The tiles that are missing for the nearer special form.
pub(super) static SPECIAL_MISSING: &[u8; 1 << 16] = table!("special_distances.bin");
/// By the distances of up to two suits, and those of one more.
static JOINED: &[u8; CLASSES * CLASSES] = table!("joined_classes.bin");
/// By the melds wanted, and the distances of two parts of a hand.
static MISSING: &[u8; (SuitMeld::IN_A_HAND as usize + 1) * CLASSES * CLASSES] =
    table!("distances.bin");
/// Indexed like [`MISSING`], where the second part is one suit: the aims of that suit which give the
/// least distance.
static BEST_AIMS: &[u8; 2 * (SuitMeld::IN_A_HAND as usize + 1) * CLASSES * CLASSES] =
    table!("best_aims.bin");

/// The number of a suit's helpful draws among the distinct ones.
#[derive(Clone, Copy, Default)]
pub(super) struct HelpfulDraws(u32);

impl HelpfulDraws {
    /// The key must be of thirteen tiles at most.
    #[inline(always)]
    pub(super) fn of(key: SplitKey) -> Self {
        static NUMBERS: &[u8; 1 << 21] = table!("helpful_numbers.bin");
        Self(u32::from_le_bytes(key.look_up(NUMBERS)))
    }

    /// The draws that bring each of the suit's aims nearer.
    #[inline(always)]
    pub(super) fn by_aim(self) -> IndicesByAim {
        static DRAWS: &[u8] = table!("helpful_draws.bin");
        let draws: &[[[u8; 8]; 2]] = DRAWS.as_chunks().0.as_chunks().0;
        IndicesByAim(draws[self.0 as usize].map(u64::from_le_bytes))
    }
}

/// All that shanten needs to know of one suit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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
        let distances = JOINED[usize::from(self.distances) * CLASSES + usize::from(suit.distances)];
        Self { distances, special: self.special + Self::from(suit).special }
    }

    /// The aims of the last `suit` by which the hand gets `melds` and a pair soonest.
    #[inline(always)]
    pub(super) fn best_aims_of(self, suit: SuitClass, melds: u8) -> u16 {
        let row =
            usize::from(melds.min(SuitMeld::IN_A_HAND)) * CLASSES + usize::from(self.distances);
        u16::from_le_bytes(BEST_AIMS.as_chunks().0[row * CLASSES + usize::from(suit.distances)])
    }

    /// The tiles that are missing for `melds` and a pair, by the distances of the rest of the hand.
    #[inline(always)]
    pub(super) fn missing_with(self, melds: u8) -> &'static [u8; CLASSES] {
        &MISSING.as_chunks().0
            [usize::from(melds.min(SuitMeld::IN_A_HAND)) * CLASSES + usize::from(self.distances)]
    }
}
