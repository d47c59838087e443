use std::fmt;

use crate::symbols::Symbols;

/// A place at the table, clockwise from North.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seat {
    North,
    East,
    South,
    West,
}

impl Seat {
    /// North, East, South, West.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// All four seats, starting with this one.
    pub fn clockwise(self) -> [Self; 4] {
        std::array::from_fn(|step| Self::ALL[(self as usize + step) % 4])
    }

    /// The seat with this initial, in either case.
    pub(super) fn from_letter(letter: u8) -> Option<Self> {
        static SYMBOLS: Symbols = Symbols::new(b"NESW");
        SYMBOLS.pick(letter, &Self::ALL)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["North", "East", "South", "West"][*self as usize])
    }
}
