use std::fmt;

use super::{Suit, Tile, rules::COPIES};

/// How many of each suit's fives are red. Each is a dora, and otherwise like any five.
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

impl Face {
    /// The tile with Tenhou's number from 0 to 135. The first five of each suit may be red.
    #[inline(always)]
    pub(super) fn of_id(id: u32, has_red_fives: bool) -> Option<Self> {
        let tile = *Tile::ALL.get(id as usize / usize::from(COPIES))?;
        Some(Self { tile, is_red: has_red_fives & matches!(id, 16 | 52 | 88) })
    }

    /// In mpsz, where `0` is a red five.
    #[inline(always)]
    pub(super) fn of_digit(digit: u8, suit: Suit) -> Option<Self> {
        let is_red = digit == b'0' && suit.is_numbered();
        Some(Self {
            tile: Tile::new(
                suit,
                if is_red { RedFives::NUMBER } else { digit.wrapping_sub(b'0') },
            )?,
            is_red,
        })
    }

    /// In mpsz.
    #[inline(always)]
    pub(super) fn digit(self) -> u8 {
        b'0' + if self.is_red { 0 } else { self.tile.number() }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.digit()), self.tile.suit().letter())
    }
}

impl From<Tile> for Face {
    fn from(tile: Tile) -> Self {
        Self { tile, is_red: false }
    }
}
