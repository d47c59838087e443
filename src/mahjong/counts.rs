use std::{
    fmt,
    ops::{Add, Index},
};

use super::{
    Forms, Suit, Tile, TileError, TileSet,
    keys::Key,
    rules::{COPIES, Score, SuitCounts},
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
pub struct Counts(pub(super) [u8; Tile::KINDS]);

impl Counts {
    /// No tiles.
    pub const EMPTY: Self = Self([0; Tile::KINDS]);

    /// Counts `tiles`.
    pub fn from_tiles(tiles: impl IntoIterator<Item = Tile>) -> Result<Self, TileError> {
        let mut counts = Self::EMPTY;
        tiles.into_iter().try_for_each(|tile| counts.add(tile))?;
        Ok(counts)
    }

    /// Adds a tile, unless all four are held.
    #[inline]
    pub fn add(&mut self, tile: Tile) -> Result<(), TileError> {
        let count = &mut self.0[tile.index()];
        if *count == COPIES {
            return Err(TileError::FifthCopy);
        }
        *count += 1;
        Ok(())
    }

    /// The number of tiles.
    #[inline]
    pub fn len(&self) -> usize {
        // No byte of the sum overflows, and the multiplication adds them all up in the top one.
        (self.words().iter().sum::<u64>().wrapping_mul(EACH_BYTE) >> 56) as usize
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
    #[inline]
    pub fn kinds(&self) -> TileSet {
        TileSet(Tile::ALL.iter().fold(0, |bits, &tile| bits | u64::from(self[tile] > 0) << tile.0))
    }

    /// What is left when `part` is taken out, if all of it is held.
    pub fn without(mut self, part: &Self) -> Option<Self> {
        for (count, taken) in self.0.iter_mut().zip(part.0) {
            *count = count.checked_sub(taken)?;
        }
        Some(self)
    }

    /// The forms in which some fourteen of these tiles win.
    pub fn winning_forms(&self) -> Forms {
        self.keys().map(Key::score).into_iter().fold(Score::default(), Score::add).forms()
    }

    #[inline]
    pub(super) fn keys(&self) -> [Key; 4] {
        let key = |suit| Key::of(suit, self.in_suit(suit));
        [key(Suit::Characters), key(Suit::Circles), key(Suit::Bamboo), key(Suit::Honors)]
    }

    /// The counts, eight to a word.
    #[inline]
    fn words(&self) -> [u64; 5] {
        let (words, [second_last, last]) = self.0.as_chunks() else { return [0; 5] };
        let word = |index: usize| u64::from_le_bytes(words[index]);
        [word(0), word(1), word(2), word(3), u16::from_le_bytes([*second_last, *last]).into()]
    }

    #[inline(always)]
    pub(super) fn in_suit(&self, suit: Suit) -> SuitCounts {
        let mut counts = SuitCounts::default();
        counts.0[..suit.len()]
            .copy_from_slice(&self.0[suit as usize * Suit::MOST_KINDS..][..suit.len()]);
        counts
    }
}

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// From a count for each tile, in mpsz order.
impl TryFrom<[u8; Tile::KINDS]> for Counts {
    type Error = TileError;

    #[inline]
    fn try_from(counts: [u8; Tile::KINDS]) -> Result<Self, TileError> {
        // A count above four has its top bit set, or gets it from the addition.
        let raised = |word: u64| word | word.wrapping_add(EACH_BYTE * u64::from(0x7f - COPIES));
        let tops = Self(counts).words().into_iter().fold(0, |tops, word| tops | raised(word));
        if tops & EACH_BYTE << 7 == 0 { Ok(Self(counts)) } else { Err(TileError::FifthCopy) }
    }
}

impl From<Counts> for [u8; Tile::KINDS] {
    fn from(counts: Counts) -> Self {
        counts.0
    }
}

impl Index<Tile> for Counts {
    type Output = u8;

    #[inline]
    fn index(&self, tile: Tile) -> &u8 {
        &self.0[tile.index()]
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for suit in Suit::ALL {
            let before = text.len();
            text.extend(
                self.tiles()
                    .filter(|tile| tile.suit() == suit)
                    .map(|tile| char::from(b'0' + tile.number())),
            );
            text.extend((text.len() > before).then_some(suit.letter()));
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Counts({self})")
    }
}
