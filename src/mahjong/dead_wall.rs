use super::{Seat, Turn};

/// How many tiles at the end of a wall are never drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeadWall(u8);

impl DeadWall {
    /// Every tile is drawn, as in the contest.
    pub const NONE: Self = Self(0);

    /// The tiles that are left after the deal.
    pub const MOST: u8 = Turn::LAST.get() * Seat::ALL.len() as u8;

    /// A dead wall of this many tiles, if that is at most [`MOST`](Self::MOST). Japanese play has 14.
    pub fn new(tiles: u8) -> Option<Self> {
        (tiles <= Self::MOST).then_some(Self(tiles))
    }

    /// The number of tiles.
    pub const fn tiles(self) -> u8 {
        self.0
    }

    /// Whether `seat` gets to draw in `turn`.
    #[inline]
    pub const fn allows(self, seat: Seat, turn: Turn) -> bool {
        (turn.get() - 1) * Seat::ALL.len() as u8 + (seat as u8) < Self::MOST - self.0
    }
}
