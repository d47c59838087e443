use super::{Suit, Tile};

/// How many of each suit's fives are red. The rules treat them as any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct RedFives(pub [u8; 3]);

impl RedFives {
    pub(super) const NUMBER: u8 = 5;

    #[inline(always)]
    pub(super) fn of(self, suit: Suit) -> u8 {
        self.0.get(suit as usize).copied().unwrap_or(0)
    }

    pub(super) fn add(&mut self, face: Face) {
        if face.is_red {
            self.0[face.tile.suit() as usize] += 1;
        }
    }
}

/// A tile as it is written: its kind, and whether it is a red five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Face {
    pub tile: Tile,
    pub is_red: bool,
}

impl From<Tile> for Face {
    fn from(tile: Tile) -> Self {
        Self { tile, is_red: false }
    }
}
