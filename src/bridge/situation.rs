use std::{fmt, str::FromStr};

use super::{Board, Seat, Vulnerability};
use crate::UnknownName;

/// A player's place in the first round of the auction, counted from the dealer. It prints and
/// parses as a number from 1 to 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Position {
    #[default]
    First,
    Second,
    Third,
    Fourth,
}

impl Position {
    const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];

    /// The position of `seat` when `dealer` deals.
    pub const fn of(seat: Seat, dealer: Seat) -> Self {
        Self::ALL[(4 + seat as usize - dealer as usize) % 4]
    }

    /// From 1 to 4.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl FromStr for Position {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let position = Self::ALL.into_iter().find(|position| position.to_string() == text.trim());
        position.ok_or(UnknownName("a position is 1, 2, 3 or 4"))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// All that an opening depends on but the cards. By default: first seat, and no one vulnerable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Situation {
    /// The player's position.
    pub position: Position,
    /// Whether the player's side is vulnerable.
    pub vulnerable: bool,
    /// Whether the other side is.
    pub opponents_vulnerable: bool,
}

impl Situation {
    pub(super) const COUNT: usize = 16;

    /// The situation of `seat` in this position.
    #[inline]
    pub const fn new(seat: Seat, position: Position, vulnerability: Vulnerability) -> Self {
        let opponent = Seat::ALL[(seat as usize + 1) % 4];
        Self {
            position,
            vulnerable: vulnerability.includes(seat),
            opponents_vulnerable: vulnerability.includes(opponent),
        }
    }

    /// In the order of their [indices](Self::index).
    pub(super) fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self {
            position: Position::ALL[index / 4],
            vulnerable: index & 2 != 0,
            opponents_vulnerable: index & 1 != 0,
        })
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        4 * self.position as usize
            + 2 * self.vulnerable as usize
            + self.opponents_vulnerable as usize
    }
}

/// The position and vulnerability to use if there is no board, or if the board doesn't give them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Assumed {
    pub position: Position,
    pub vulnerability: Vulnerability,
}

impl Assumed {
    /// The situation of a hand without a board. It counts as North's.
    pub(super) fn without_board(self) -> Situation {
        Situation::new(Seat::North, self.position, self.vulnerability)
    }

    #[inline]
    pub(super) fn at(self, board: &Board, seat: Option<Seat>) -> Situation {
        let Some(seat) = seat else { return self.without_board() };
        let position = board.dealer.map_or(self.position, |dealer| Position::of(seat, dealer));
        Situation::new(seat, position, board.vulnerable.unwrap_or(self.vulnerability))
    }
}
