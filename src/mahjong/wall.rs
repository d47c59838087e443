use std::fmt;

use super::{BySeat, Counts, Seat, Tile, TileError, Turn, Win, foresight, keys::Keys};
use crate::SimdLevel;

/// A whole set of tiles in dealing order. It prints in mpsz, and parses from any notation.
///
/// Each seat takes four tiles from the front, three times round, and then one more. The other 84
/// are drawn one at a time.
#[derive(Clone, PartialEq, Eq)]
pub struct Wall {
    tiles: [Tile; Self::LEN],
    /// What each seat has seen by [`MIDGAME`](Self::MIDGAME): a by-product of checking the wall.
    pub(super) midgame: BySeat<Keys>,
}

/// The tiles that are dealt four at a time.
const IN_BLOCKS: usize = 48;

impl Wall {
    /// The tiles in a wall.
    pub const LEN: usize = 136;

    /// Half of all walls are won by this turn.
    pub(super) const MIDGAME: u8 = 10;

    /// The wall of `tiles`, if they are four of each kind.
    #[inline(always)]
    pub fn new(tiles: [Tile; Self::LEN]) -> Result<Self, TileError> {
        let (blocks, singles) = tiles.split_at(IN_BLOCKS);
        let (early, late) = singles.as_chunks::<4>().0.split_at(usize::from(Self::MIDGAME) + 1);
        let mut hands = [Keys::EMPTY; 4];
        for (index, block) in blocks.as_chunks::<4>().0.iter().enumerate() {
            hands[index % 4] = block.iter().copied().fold(hands[index % 4], Keys::with);
        }
        let draw = |hands: [Keys; 4], tiles: &[Tile; 4]| {
            std::array::from_fn(|seat| hands[seat].with(tiles[seat]))
        };
        let midgame = early.iter().fold(hands, draw);
        let [east, south, west, north] = late.iter().fold(midgame, draw);
        if east + south + west + north == Keys::WHOLE_SET {
            Ok(Self { tiles, midgame: BySeat(midgame) })
        } else {
            Err(TileError::FifthCopy)
        }
    }

    /// The tiles in dealing order.
    pub fn tiles(&self) -> &[Tile; Self::LEN] {
        &self.tiles
    }

    /// The thirteen tiles that `seat` is dealt.
    pub fn dealt(&self, seat: Seat) -> Counts {
        let blocks = self.tiles[..IN_BLOCKS].chunks(4).skip(seat as usize).step_by(4).flatten();
        Counts::from_tiles(blocks.copied().chain([self.singles()[0][seat as usize]]))
            .expect("a wall has four of each tile")
    }

    /// The tile that `seat` draws in `turn`.
    pub fn draw(&self, seat: Seat, turn: Turn) -> Tile {
        self.singles()[usize::from(turn.get())][seat as usize]
    }

    /// Who wins first if everyone knows the wall, or `None` if no one can.
    pub fn play(&self) -> Option<Win> {
        let mut win = None;
        foresight::play(SimdLevel::default(), std::slice::from_ref(self), |wins| win = wins[0]);
        win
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
