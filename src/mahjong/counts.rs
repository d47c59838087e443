use std::{
    fmt,
    ops::{Add, Index},
};

use fearless_simd::{prelude::*, u8x32};

use super::{
    Forms, Suit, Tile, TileError, TileSet,
    keys::Key,
    rules::{COPIES, Completeness, SuitCounts},
    tile,
};

/// How many of each kind of tile are held: at most four. It prints as compact mpsz.
///
/// ```
/// use handmill::mahjong::{Counts, Suit, Tile};
///
/// let east = Tile::new(Suit::Honors, 1).unwrap();
/// let counts = Counts::from_tiles([east, Tile::ALL[0], east])?;
/// assert_eq!((counts[east], counts.len()), (2, 3));
/// assert_eq!(counts.to_string(), "1m11z");
/// # Ok::<(), handmill::mahjong::TileError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// The 34 slots are padded to whole words, which the quick methods work on. Reading a word across
// two recent stores would stall.
#[repr(align(8))]
pub struct Counts(pub(super) [u8; 40]);

impl Counts {
    /// No tiles.
    pub const EMPTY: Self = Self([0; _]);

    /// A lone tile. Adding it with [`plus`](Self::plus) does not hold up reading the sum.
    #[inline(always)]
    pub(super) fn one(tile: Tile) -> &'static Self {
        static ONES: [Counts; Tile::KINDS] = {
            let (mut ones, mut kind) = ([Counts::EMPTY; _], 0);
            while kind < Tile::KINDS {
                ones[kind].0[kind] = 1;
                kind += 1;
            }
            ones
        };
        &ONES[tile.index()]
    }

    /// No slot may be above four.
    #[inline(always)]
    pub(super) fn from_slots(slots: &[u8; Tile::KINDS]) -> Self {
        let word = |index: usize| u64::from_ne_bytes(slots.as_chunks().0[index]);
        let last = u64::from(u16::from_le_bytes([slots[32], slots[33]])).to_le();
        Self(bytemuck::cast([word(0), word(1), word(2), word(3), last]))
    }

    /// Counts `tiles`.
    ///
    /// # Errors
    /// At the fifth copy of a tile.
    pub fn from_tiles(tiles: impl IntoIterator<Item = Tile>) -> Result<Self, TileError> {
        let mut counts = Self::EMPTY;
        tiles.into_iter().try_for_each(|tile| counts.add(tile))?;
        Ok(counts)
    }

    /// Adds a tile.
    ///
    /// # Errors
    /// If all four are held.
    #[inline(always)]
    pub fn add(&mut self, tile: Tile) -> Result<(), TileError> {
        let count = &mut self.0[tile.index()];
        if *count == COPIES {
            return Err(TileError::FifthCopy);
        }
        *count += 1;
        Ok(())
    }

    /// The number of tiles.
    #[inline(always)]
    pub fn len(&self) -> usize {
        let [a, b, c, d, e] = self.words();
        sum_of_bytes(a + b + c + d + e).into()
    }

    /// Whether there are no tiles.
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The tiles in mpsz order, each as often as it is held.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        Tile::ALL
            .into_iter()
            .zip(self.0)
            .flat_map(|(tile, count)| std::iter::repeat_n(tile, count.into()))
    }

    /// The kinds that are held.
    #[inline(always)]
    pub fn kinds(&self) -> TileSet {
        /// Gathers the top bit of each byte in the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let mut bits = 0;
        for (index, word) in self.words().into_iter().enumerate() {
            let tops = (word + EACH_BYTE * 0x7f) & EACH_BYTE << 7;
            bits |= tops.wrapping_mul(GATHER) >> 56 << (8 * index);
        }
        TileSet(bits)
    }

    /// The kinds that are held `count` times or more.
    #[inline(always)]
    pub(super) fn at_least_with<S: Simd>(&self, simd: S, count: u8) -> TileSet {
        let bits = |start: usize| {
            let slots = u8x32::from_slice(simd, &self.0[start..][..32]).cast_signed();
            slots.simd_gt(count as i8 - 1).to_bitmask() << start
        };
        TileSet(bits(0) | bits(8))
    }

    /// What is left when `part` is taken out, if all of it is held.
    pub fn without(mut self, part: &Self) -> Option<Self> {
        for (count, taken) in self.0.iter_mut().zip(part.0) {
            *count = count.checked_sub(taken)?;
        }
        Some(self)
    }

    /// Both together, unless that makes a fifth copy.
    #[inline(always)]
    pub fn with(&self, more: &Self) -> Option<Self> {
        let sum = self.plus(more);
        let above = sum
            .words()
            .into_iter()
            .fold(0, |all, word| all | (word + EACH_BYTE * u64::from(0x7f - COPIES)));
        (above & EACH_BYTE << 7 == 0).then_some(sum)
    }

    /// Like [`with`](Self::with), for tiles that are known to make no fifth copy.
    #[inline(always)]
    pub(super) fn plus(&self, more: &Self) -> Self {
        let (ours, theirs) = (self.words(), more.words());
        Self::from_words(std::array::from_fn(|index| ours[index] + theirs[index]))
    }

    #[inline(always)]
    pub(super) fn from_words(words: [u64; 5]) -> Self {
        Self(bytemuck::cast(words.map(u64::to_le)))
    }

    /// The forms in which some fourteen of these tiles win.
    pub fn winning_forms(&self) -> Forms {
        Suit::ALL
            .map(|suit| Key::of(suit, self.in_suit(suit)).completeness())
            .into_iter()
            .fold(Completeness::default(), Completeness::add)
            .forms()
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> &[u8; Tile::KINDS] {
        &self.0.as_chunks().0[0]
    }

    /// The counts, eight to a word.
    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 5] {
        let word = |index: usize| u64::from_le_bytes(self.0.as_chunks().0[index]);
        [word(0), word(1), word(2), word(3), word(4)]
    }

    #[inline(always)]
    pub(super) fn in_suit(&self, suit: Suit) -> SuitCounts {
        SuitCounts(self.0.as_chunks().0[suit as usize])
    }
}

impl Default for Counts {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// [`Counts`] in half the room: each byte has two.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub(super) struct PackedCounts(u64, u64, u16);

impl From<&Counts> for PackedCounts {
    #[inline(always)]
    fn from(counts: &Counts) -> Self {
        let [a, b, c, d, last] = counts.words();
        Self(a | c << 4, b | d << 4, last as u16)
    }
}

impl From<PackedCounts> for Counts {
    #[inline(always)]
    fn from(PackedCounts(first, second, last): PackedCounts) -> Self {
        let low = |word| word & (EACH_BYTE * 0xf);
        Self::from_words([low(first), low(second), low(first >> 4), low(second >> 4), last.into()])
    }
}

impl fmt::Debug for PackedCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Counts::from(*self).fmt(f)
    }
}

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// The sum must fit in a byte.
#[inline(always)]
fn sum_of_bytes(word: u64) -> u8 {
    (word.wrapping_mul(EACH_BYTE) >> 56) as u8
}

/// From a count for each tile, in mpsz order.
impl TryFrom<[u8; Tile::KINDS]> for Counts {
    type Error = TileError;

    #[inline(always)]
    fn try_from(counts: [u8; Tile::KINDS]) -> Result<Self, TileError> {
        if counts.iter().fold(0, |most, &count| count.max(most)) <= COPIES {
            Ok(Self::from_slots(&counts))
        } else {
            Err(TileError::FifthCopy)
        }
    }
}

impl From<Counts> for [u8; Tile::KINDS] {
    fn from(counts: Counts) -> Self {
        *counts.slots()
    }
}

/// One of each.
impl From<TileSet> for Counts {
    fn from(set: TileSet) -> Self {
        Self::from_slots(&Tile::ALL.map(|tile| set.contains(tile).into()))
    }
}

impl Index<Tile> for Counts {
    type Output = u8;

    #[inline(always)]
    fn index(&self, tile: Tile) -> &u8 {
        &self.0[tile.index()]
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&tile::compact(self.tiles()))
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Counts({self})")
    }
}
