use std::{
    fmt,
    ops::{BitAnd, BitOr},
};

use super::{Suit, Tile, tile};
use crate::bits::bits;

/// A set of kinds of tile. It prints as compact mpsz.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileSet(pub(super) u64);

impl TileSet {
    /// The ones, the nines and the honors.
    pub(super) const ORPHANS: Self = Self::of("19m19p19s1234567z");
    pub(super) const TERMINALS: Self = Self::of("19m19p19s");
    pub(super) const HONORS: Self = Self::of("1234567z");
    pub(super) const WINDS: Self = Self::of("1234z");
    pub(super) const DRAGONS: Self = Self::of("567z");

    /// The kinds in some compact mpsz, for constants.
    pub(super) const fn of(mpsz: &str) -> Self {
        let (mut bits, mut suit, mut rest) = (0, 0, mpsz.as_bytes());
        while let [before @ .., last] = rest {
            if last.is_ascii_digit() {
                bits |= 1 << (suit * Suit::MAX_KINDS + (*last - b'1') as usize);
            } else {
                suit = 0;
                while Suit::LETTERS[suit] != *last {
                    suit += 1;
                }
            }
            rest = before;
        }
        Self(bits)
    }

    #[inline(always)]
    pub(super) const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub(super) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set has `tile`.
    pub const fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.0 & 1 == 1
    }

    /// The number of kinds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The tiles in mpsz order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Tile> {
        bits(self.0).map(|index| Tile(index as u8))
    }
}

impl From<Tile> for TileSet {
    #[inline(always)]
    fn from(tile: Tile) -> Self {
        Self(1 << tile.0)
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TileSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().fold(0, |bits, tile| bits | 1 << tile.0))
    }
}

impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&tile::compact(self.iter()))
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileSet({self})")
    }
}
