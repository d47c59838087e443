use std::fmt;

use fearless_simd::Simd;

use super::{BySeat, Counts, Seat, Tile, TileError, Turn, keys::SplitKey, midgame::Midgame};
use crate::{SimdLevel, simd::dispatch};

/// A whole set of tiles in dealing order. It prints in mpsz, and parses from any notation.
///
/// Each seat takes four tiles from the front, three times round, and then one more. The other 84
/// are drawn one at a time.
#[derive(Clone, PartialEq, Eq)]
pub struct Wall {
    tiles: [Tile; Self::LEN],
    /// A by-product of checking the wall.
    pub(super) midgame: Midgame,
}

/// The tiles that are dealt four at a time.
const IN_BLOCKS: usize = 48;

impl Wall {
    /// The number of tiles in a wall.
    pub const LEN: usize = 136;

    /// The wall of `tiles`.
    ///
    /// # Errors
    /// Unless they are four of each kind.
    pub fn new(tiles: [Tile; Self::LEN]) -> Result<Self, TileError> {
        dispatch!(SimdLevel::default(), simd => Self::from_kinds(simd, &tiles.map(|tile| tile.0)))
            .ok_or(TileError::FifthCopy)
    }

    /// The wall of the tiles with these indices, if they are four of each kind.
    #[inline(always)]
    pub(super) fn from_kinds<S: Simd>(simd: S, kinds: &[u8; Self::LEN]) -> Option<Self> {
        Some(Self { midgame: Midgame::of(simd, kinds)?, tiles: kinds.map(Tile) })
    }

    /// The tiles in dealing order.
    pub fn tiles(&self) -> &[Tile; Self::LEN] {
        &self.tiles
    }

    /// The thirteen tiles that `seat` is dealt.
    pub fn dealt(&self, seat: Seat) -> Counts {
        Counts::from_tiles(self.dealt_tiles(seat).copied()).expect("a wall has four of each tile")
    }

    #[inline(always)]
    pub(super) fn dealt_keys(&self) -> BySeat<[SplitKey; 4]> {
        let mut keys = BySeat::default();
        for seat in Seat::ALL {
            keys[seat] = SplitKey::of_tiles(self.dealt_tiles(seat));
        }
        keys
    }

    #[inline(always)]
    fn dealt_tiles(&self, seat: Seat) -> impl Iterator<Item = &Tile> {
        let block = move |round: usize| &self.tiles[16 * round + 4 * seat as usize..][..4];
        block(0).iter().chain(block(1)).chain(block(2)).chain([&self.singles()[0][seat as usize]])
    }

    /// The tile that `seat` draws in `turn`.
    pub fn draw(&self, seat: Seat, turn: Turn) -> Tile {
        self.singles()[usize::from(turn.get())][seat as usize]
    }

    /// The tiles that the seats take one at a time, by turn. Turn 0 ends the deal.
    #[inline(always)]
    pub(super) fn singles(&self) -> &[[Tile; 4]] {
        self.tiles[IN_BLOCKS..].as_chunks().0
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().try_for_each(|tile| write!(f, "{tile}"))
    }
}

impl fmt::Debug for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wall({self})")
    }
}
