use std::fmt;

use super::Suit;

/// One of the 34 kinds of tile. It prints in mpsz, as `5p`, and sorts in mpsz order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u8);

impl Tile {
    /// How many kinds there are.
    pub const KINDS: usize = 34;

    /// Every kind, in mpsz order.
    pub const ALL: [Self; Self::KINDS] = {
        let mut all = [Self(0); Self::KINDS];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    pub(super) const SUIT_STEP: u8 = Suit::MAX_KINDS as u8;

    /// The tile of `suit` with this number: 1 to 9, or 1 to 7 for honors.
    pub const fn new(suit: Suit, number: u8) -> Option<Self> {
        if number == 0 || number as usize > suit.len() {
            return None;
        }
        Some(Self(suit as u8 * Self::SUIT_STEP + number - 1))
    }

    /// The suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 / Self::SUIT_STEP) as usize]
    }

    /// The number within the suit, from 1.
    pub const fn number(self) -> u8 {
        self.0 % Self::SUIT_STEP + 1
    }

    /// Whether it is a one, a nine or an honor.
    pub const fn is_orphan(self) -> bool {
        self.suit().is_orphan(self.number() as usize - 1)
    }

    /// The dora that it indicates: the next of its suit, or of the winds, or of the dragons, where the
    /// first follows the last.
    #[inline(always)]
    pub const fn dora(self) -> Self {
        Self(match self.0 {
            8 | 17 | 26 => self.0 - 8,
            30 => self.0 - 3,
            33 => self.0 - 2,
            _ => self.0 + 1,
        })
    }

    /// The index in [`ALL`](Self::ALL).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Tiles in mpsz, with one letter after each run of a suit.
pub(super) fn compact(tiles: impl Iterator<Item = Tile>) -> String {
    let (mut text, mut tiles) = (String::new(), tiles.peekable());
    while let Some(tile) = tiles.next() {
        text.push(char::from(b'0' + tile.number()));
        if tiles.peek().is_none_or(|next| next.suit() != tile.suit()) {
            text.push(tile.suit().letter());
        }
    }
    text
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.number(), self.suit().letter()))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({self})")
    }
}
