use std::fmt;

use super::{Counts, TileError, keys::Key, rules::MOST_IN_A_HAND};

/// A concealed hand: 3n+1 or 3n+2 tiles, up to fourteen. It prints as compact mpsz, and parses
/// from any notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    counts: Counts,
    len: u8,
    pub(super) keys: [Key; 4],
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
    #[inline]
    pub fn new(counts: Counts) -> Result<Self, TileError> {
        match counts.len() {
            found if found > Self::MOST || found.is_multiple_of(3) => {
                Err(TileError::HandSize { found })
            }
            len => Ok(Self { counts, len: len as u8, keys: counts.keys() }),
        }
    }

    /// The tiles.
    #[inline]
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The number of tiles: at least one.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether it has 3n+2 tiles, as after a draw.
    #[inline]
    pub fn must_discard(&self) -> bool {
        self.len % 3 == 2
    }

    /// The melds that it aims at, beside a pair.
    #[inline]
    pub(super) fn melds(&self) -> u8 {
        self.len / 3
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts.fmt(f)
    }
}
