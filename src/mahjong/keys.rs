//! Counts in the packed form that kernels work on, and the table that it indexes.

use fearless_simd::{Level, i16x16, prelude::*, u8x16, u16x16, u64x2};

use super::{
    Players, Suit, Tile,
    rules::{self, COPIES, Completeness, SuitCounts},
};

/// One suit's counts as a number in base 5, which is also their index in the tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(pub u32);

/// The suit-decomposition table, in two steps so that the large one has entries of one byte.
static COMPLETENESS_CLASSES: &[u8; rules::TABLE_LEN] =
    include_bytes!(concat!(env!("OUT_DIR"), "/completeness_classes.bin"));
static COMPLETENESS: [u32; 256] = include!(concat!(env!("OUT_DIR"), "/completeness.rs"));

impl Key {
    /// The key of a suit without tiles.
    pub(super) const fn empty(suit: Suit) -> Self {
        Self(if suit.is_numbered() { 0 } else { rules::FIRST_HONORS_KEY })
    }

    #[inline(always)]
    pub(super) fn of(suit: Suit, counts: SuitCounts) -> Self {
        Self(Self::empty(suit).0 + counts.key() as u32)
    }

    /// The key of the 1m and 9m in a game of three players. They make no run, so they are looked up
    /// as two honors.
    #[inline(always)]
    pub(super) fn of_terminals([one, nine]: [u8; 2]) -> Self {
        Self::of(Suit::Honors, SuitCounts([one, nine, 0, 0, 0, 0, 0, 0, 0]))
    }

    #[inline(always)]
    pub(super) fn completeness(self) -> Completeness {
        Completeness(
            COMPLETENESS[usize::from(COMPLETENESS_CLASSES[self.0 as usize % rules::TABLE_LEN])],
        )
    }
}

/// A [`Key`] in two parts, which is how the shanten tables are indexed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct SplitKey {
    pub low: u16,
    pub high: u16,
}

impl SplitKey {
    #[inline(always)]
    const fn new(key: Key) -> Self {
        Self { low: (key.0 % rules::LOW_KEYS) as u16, high: (key.0 / rules::LOW_KEYS) as u16 }
    }

    /// Each suit's key, unless a count is above four.
    ///
    /// A call is too short to choose a vector level, so this uses what every processor has.
    #[inline(always)]
    pub(super) fn of_each(slots: &[u8; Tile::KINDS]) -> Option<[Self; 4]> {
        // The macro makes a call, which the compiler does not always inline.
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = Level::baseline().as_sse2() {
            return Self::of_each_with(simd, slots);
        }
        fearless_simd::dispatch!(Level::baseline(), simd => Self::of_each_with(simd, slots))
    }

    #[inline(always)]
    fn of_each_with<S: Simd>(simd: S, slots: &[u8; Tile::KINDS]) -> Option<[Self; 4]> {
        const BASE: u16 = rules::KEY_BASE as u16;
        let eight = |first: usize| u64::from_le_bytes(slots[first..].as_chunks().0[0]);
        let front: u8x16<S> = u64x2::load_array(simd, [eight(0), eight(9)]).bitcast();
        let back: u8x16<S> = u64x2::load_array(simd, [eight(18), eight(26) >> 8]).bitcast();
        let ninths = [slots[8], slots[17], slots[26], 0];
        if front.max(back).simd_gt(COPIES).any_true() || ninths.iter().any(|&count| count > COPIES)
        {
            return None;
        }
        // Each multiplication joins neighbouring digits: into twos, and then into fours.
        let twos = (front.combine(back).bitcast::<u16x16<S>>() * (BASE | 1 << 8)) >> 8;
        let fours = twos.cast_signed().pairwise_dot_product(i16x16::from_fn(simd, |lane| {
            BASE.pow(lane as u32 % 2 * 2) as i16
        }));
        let fours = fours.bitcast::<u16x16<S>>();
        let key = |suit: Suit| {
            let (n, first) = (suit as usize, Self::from(Key::empty(suit)).high);
            Self {
                low: fours[4 * n],
                high: first + fours[4 * n + 2] + u16::from(ninths[n]) * rules::LOW_KEYS as u16,
            }
        };
        Some([key(Suit::Characters), key(Suit::Circles), key(Suit::Bamboo), key(Suit::Honors)])
    }

    /// Each suit's key for `tiles`, of which there are four of a kind at most.
    #[inline(always)]
    pub(super) fn of_tiles<'t>(tiles: impl Iterator<Item = &'t Tile>) -> [Self; 4] {
        /// What each tile adds to the four keys, side by side in one number.
        static WIDE_STEPS: [u128; 256] = {
            let (mut wide, mut index) = ([0; 256], 0);
            while index < Tile::KINDS {
                let (suit, SplitKey { low, high }) = SPLIT_STEPS[index];
                wide[index] = (low as u128 | (high as u128) << 16) << (32 * suit as u32);
                index += 1;
            }
            wide
        };
        let sum: u128 = tiles.map(|tile| WIDE_STEPS[tile.index()]).sum();
        let key = |suit: Suit| {
            let (both, empty) = ((sum >> (32 * suit as u32)) as u32, Self::new(Key::empty(suit)));
            Self { low: both as u16, high: empty.high + (both >> 16) as u16 }
        };
        [key(Suit::Characters), key(Suit::Circles), key(Suit::Bamboo), key(Suit::Honors)]
    }

    /// The key's entry in a table of all holdings of up to fourteen tiles. The padding of such a table
    /// saves bounds checks, and is never read.
    #[inline(always)]
    pub(super) fn look_up<const N: usize, const LEN: usize>(self, table: &[u8; LEN]) -> [u8; N] {
        static ROWS: [u32; 1 << 16] = include!(concat!(env!("OUT_DIR"), "/shanten_rows.rs"));
        static COLUMNS: [u16; 1 << 16] = include!(concat!(env!("OUT_DIR"), "/shanten_columns.rs"));
        let (entries, _) = table.as_chunks();
        let index = ROWS[usize::from(self.high)] + u32::from(COLUMNS[usize::from(self.low)]);
        entries[index as usize % entries.len()]
    }

    /// The suit of `tile`, and its key among `keys` after discarding it.
    #[inline(always)]
    pub(super) fn after_discard(keys: &[Self; 4], tile: Tile, players: Players) -> (Suit, Self) {
        /// For four players, and for three: see [`Key::of_terminals`].
        static STEPS: [[(Suit, SplitKey); 256]; 2] = {
            let mut of_three = SPLIT_STEPS;
            of_three[8] = SPLIT_STEPS[1];
            [SPLIT_STEPS, of_three]
        };
        let (suit, step) = STEPS[usize::from(players == Players::Three)][tile.index()];
        let key = keys[suit as usize];
        (suit, Self { low: key.low - step.low, high: key.high - step.high })
    }
}

/// Each tile's suit, and what it adds to that suit's key. Any byte is in bounds, which saves a check.
const SPLIT_STEPS: [(Suit, SplitKey); 256] = {
    let (mut steps, mut index) = ([(Suit::Honors, SplitKey { low: 0, high: 0 }); 256], 0);
    while index < Tile::KINDS {
        let Step { suit, change } = STEPS[Direction::Forward as usize][index];
        steps[index] = (suit, SplitKey::new(Key(change)));
        index += 1;
    }
    steps
};

impl From<Key> for SplitKey {
    #[inline(always)]
    fn from(key: Key) -> Self {
        Self::new(key)
    }
}

/// What each tile of a suit adds to its key: the powers of five.
const PLACE_VALUES: [u32; Suit::MAX_KINDS] = {
    let mut values = [1; _];
    let mut digit = 1;
    while digit < values.len() {
        values[digit] = values[digit - 1] * rules::KEY_BASE;
        digit += 1;
    }
    values
};

/// Whether a tile is drawn or put back.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forward,
    Back,
}

/// What a tile does to the keys.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub suit: Suit,
    change: u32,
}

/// Any byte is in bounds, which saves a check.
static STEPS: [[Step; 256]; 2] = {
    let mut steps = [[Step { suit: Suit::Honors, change: 0 }; 256]; 2];
    let mut index = 0;
    while index < Tile::KINDS {
        let (suit, change) =
            (Tile::ALL[index].suit(), PLACE_VALUES[Tile::ALL[index].number() as usize - 1]);
        steps[Direction::Forward as usize][index] = Step { suit, change };
        steps[Direction::Back as usize][index] = Step { suit, change: change.wrapping_neg() };
        index += 1;
    }
    steps
};

impl Step {
    #[inline(always)]
    pub(super) fn new(direction: Direction, tile: Tile) -> &'static Self {
        &STEPS[direction as usize][tile.index()]
    }

    #[inline(always)]
    pub(super) fn apply(&self, key: Key) -> Key {
        Key(key.0.wrapping_add(self.change))
    }
}
