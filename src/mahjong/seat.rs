use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use crate::UnknownName;

/// A seat at the table, in the order of play. It parses from its name or initial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seat {
    East,
    South,
    West,
    North,
}

impl Seat {
    /// The seats in the order of play.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// Who sits here in the contest problem.
    pub const fn player(self) -> &'static str {
        ["Takakamo Shizuno", "Atarashi Ako", "Matsumi Kuro", "Haramura Nodoka"][self as usize]
    }
}

impl FromStr for Seat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let is_named = |seat: &Self| {
            let name = seat.to_string();
            [&name[..1], &name].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        Self::ALL
            .into_iter()
            .find(is_named)
            .ok_or(UnknownName("a seat is East, South, West or North"))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["East", "South", "West", "North"][*self as usize])
    }
}

/// One value for each seat, in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>(pub [T; 4]);

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
