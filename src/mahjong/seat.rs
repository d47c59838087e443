use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use super::{Suit, Tile};
use crate::{
    UnknownName,
    symbols::{Symbols, is_short_word},
};

/// A seat at the table, in the order of play. It also names the wind of a round. It parses from its
/// name, initial or tile.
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

    /// The seat with this name, initial or tile, in any letter case.
    #[inline]
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        static INITIALS: Symbols = Symbols::new(b"ESWN");
        let seat = INITIALS.pick(*name.first()?, &Self::ALL);
        let is_spelt = |seat: &Self| name.len() == 1 || is_short_word(name, seat.name());
        seat.filter(is_spelt).or_else(|| {
            let tiles = [["1z", "東"], ["2z", "南"], ["3z", "西"], ["4z", "北"]];
            Some(
                Self::ALL[tiles
                    .iter()
                    .position(|names| names.iter().any(|tile| tile.as_bytes() == name))?],
            )
        })
    }

    const fn name(self) -> &'static str {
        ["East", "South", "West", "North"][self as usize]
    }

    /// The tile of its wind.
    pub const fn wind(self) -> Tile {
        Tile::ALL[Suit::Honors as usize * Suit::MAX_KINDS + self as usize]
    }

    /// The seat that plays next.
    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The name of the character who sits here in the contest problem. For a game log's players,
    /// see [`Round::player`](super::Round::player).
    pub const fn player(self) -> &'static str {
        ["Takakamo Shizuno", "Atarashi Ako", "Matsumi Kuro", "Haramura Nodoka"][self as usize]
    }
}

impl FromStr for Seat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::named(text.trim().as_bytes())
            .ok_or(UnknownName("a seat is East, South, West or North"))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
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
