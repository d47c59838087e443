use std::{fmt, str::FromStr};

use super::{Seat, Vulnerability};
use crate::UnknownName;

/// Who deals, or who is vulnerable, on each board of a set. It parses from `cycle`, or from a `T`.
///
/// ```
/// use handmill::bridge::{Schedule, Seat, Vulnerability};
///
/// assert_eq!("cycle".parse::<Schedule<Seat>>()?.dealer(7), Seat::South);
/// assert_eq!(Schedule::Cycle.vulnerability(7), Vulnerability::All);
/// # Ok::<(), handmill::UnknownName>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule<T> {
    /// The same on every board.
    Always(T),
    /// The standard order of duplicate boards, which repeats after sixteen.
    Cycle,
}

impl<T> Schedule<T> {
    pub(super) const PERIOD: u64 = 16;
}

impl Schedule<Seat> {
    /// The dealer of the board with this number, from 1.
    #[inline]
    pub fn dealer(self, board: u64) -> Seat {
        match self {
            Self::Always(dealer) => dealer,
            Self::Cycle => Seat::ALL[(board.wrapping_sub(1) % 4) as usize],
        }
    }
}

impl Schedule<Vulnerability> {
    /// The vulnerability of the board with this number, from 1.
    #[inline]
    pub fn vulnerability(self, board: u64) -> Vulnerability {
        match self {
            Self::Always(vulnerability) => vulnerability,
            Self::Cycle => Vulnerability::of_board(board.wrapping_sub(1)),
        }
    }
}

impl<T: FromStr<Err = UnknownName>> FromStr for Schedule<T> {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        if text.trim().eq_ignore_ascii_case("cycle") {
            Ok(Self::Cycle)
        } else {
            text.parse().map(Self::Always)
        }
    }
}

impl<T: fmt::Display> fmt::Display for Schedule<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Always(value) => value.fmt(f),
            Self::Cycle => f.pad("cycle"),
        }
    }
}
