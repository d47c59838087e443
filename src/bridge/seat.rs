use std::{fmt, str::FromStr};

use crate::{UnknownName, symbols::Symbols};

/// A place at the table, clockwise from North. It parses from its name or initial.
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

    /// The next seat clockwise, which leads against this one.
    pub fn left(self) -> Self {
        self.clockwise()[1]
    }

    const NAMES: [&str; 4] = ["North", "East", "South", "West"];

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        Self::NAMES[self as usize].as_bytes()[0] as char
    }

    /// The seat with this name or initial, ignoring case.
    #[inline]
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        let seat = Self::from_letter(*name.first()?)?;
        // Comparing with each literal is quicker than ignoring case.
        (matches!(name, [_] | b"North" | b"East" | b"South" | b"West")
            || name.eq_ignore_ascii_case(Self::NAMES[seat as usize].as_bytes()))
        .then_some(seat)
    }

    /// The seat with this initial, ignoring case.
    pub(super) fn from_letter(letter: u8) -> Option<Self> {
        static SYMBOLS: Symbols = Symbols::new(b"NESW");
        SYMBOLS.pick(letter, &Self::ALL)
    }
}

impl FromStr for Seat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::named(text.trim().as_bytes())
            .ok_or(UnknownName("a seat is North, East, South or West"))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}
