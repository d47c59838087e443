use std::fmt;

use super::{Counts, Tile, TileError, keys::SplitKey, rules::MOST_IN_A_HAND};

/// A concealed hand: 3n+1 or 3n+2 tiles, up to fourteen. It prints as compact mpsz, and parses
/// from any notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    counts: Counts,
    len: u8,
    pub(super) keys: [SplitKey; 4],
}

/// The sizes of a hand without melds set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum HandSize {
    /// As dealt.
    #[cfg_attr(feature = "cli", value(name = "13"))]
    Thirteen = 13,
    /// After a draw.
    #[cfg_attr(feature = "cli", value(name = "14"))]
    Fourteen = 14,
}

impl Hand {
    /// The most tiles in a hand.
    pub const MOST: usize = MOST_IN_A_HAND;

    /// The hand of `counts`, if they are the right number of tiles.
    #[inline(always)]
    pub fn new(counts: Counts) -> Result<Self, TileError> {
        Self::from_slots(counts.slots())
    }

    /// The hand with this count of each tile, in mpsz order.
    ///
    /// ```
    /// use handmill::mahjong::Hand;
    ///
    /// let mut counts = [0; 34];
    /// counts[..4].fill(1);
    /// let hand = Hand::from_slots(&counts)?;
    /// assert_eq!((hand.to_string().as_str(), hand.shanten().get()), ("1234m", 0));
    /// # Ok::<(), handmill::mahjong::TileError>(())
    /// ```
    #[inline(always)]
    pub fn from_slots(slots: &[u8; Tile::KINDS]) -> Result<Self, TileError> {
        /// A bit for each of 1, 2, 4, 5, 7, 8, 10, 11, 13 and 14.
        const SIZES: u16 = 0b110_110_110_110_110;
        let keys = SplitKey::of_each(slots).ok_or(TileError::FifthCopy)?;
        let counts = Counts::from_slots(slots);
        match counts.len() {
            len if len <= Self::MOST && SIZES >> len & 1 == 1 => {
                Ok(Self { counts, len: len as u8, keys })
            }
            found => Err(TileError::HandSize { found }),
        }
    }

    /// The tiles.
    #[inline(always)]
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The number of tiles: at least one.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether it has 3n+2 tiles, as after a draw.
    #[inline(always)]
    pub fn must_discard(&self) -> bool {
        self.len % 3 == 2
    }

    /// The melds that it aims at, beside a pair.
    #[inline(always)]
    pub(super) fn melds(&self) -> u8 {
        self.len / 3
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts.fmt(f)
    }
}
