use std::fmt;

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
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["North", "East", "South", "West"][*self as usize])
    }
}
