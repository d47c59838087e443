use super::Predeal;
use crate::{
    NonExhaustive,
    bridge::{Bid, Board, Position, Schedule, Seat, Vulnerability},
};

/// The uncompiled form of a [`Question`](super::Question). Most fields match a command-line flag.
/// The manual describes the language of the expressions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// What a case is, unless another field settles that.
    pub unit: Unit,
    /// The condition that a case must meet: `--where`.
    pub condition: Option<String>,
    /// The bid that a hand must open.
    pub opens: Option<Bid>,
    /// The expressions of `--table` or `--column`, each as `EXPRESSION` or `NAME=EXPRESSION`.
    pub quantities: Vec<String>,
    /// Conditions, of which each random case meets one.
    pub mix: Vec<String>,
    /// Cards that every deal has.
    pub predeal: Predeal,
    /// Who deals random boards; by default North. It makes the case a deal.
    pub dealer: Option<Schedule<Seat>>,
    /// Who is vulnerable on random boards, and on those that don't say; by default no one.
    pub vulnerable: Option<Schedule<Vulnerability>>,
    /// The position of a hand whose board, if any, names no dealer; by default the first.
    pub position: Option<Position>,
    /// Whether board k is turned clockwise by k - 1 seats, after the expressions are evaluated.
    pub rotate: bool,
    /// Removes all hands but this seat's from each board, after the expressions are evaluated.
    pub seat: Option<Seat>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// What the cases are, and so what a term without a seat is about. As soon as a query names a seat,
/// they are deals, and such a term is a mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Hands; the term is about each.
    #[default]
    Hand,
    /// Deals; the term is about North.
    DealAboutNorth,
    /// Deals; the term is a mistake.
    Deal,
}

impl Query {
    pub(in crate::bridge) fn dealer(&self) -> Schedule<Seat> {
        self.dealer.unwrap_or(Schedule::Always(Seat::North))
    }

    pub(in crate::bridge) fn vulnerable(&self) -> Schedule<Vulnerability> {
        self.vulnerable.unwrap_or(Schedule::Always(Vulnerability::None))
    }

    /// Gives `board` this number, and the dealer and vulnerability that go with it.
    #[inline(always)]
    pub(super) fn numbered(&self, board: Board, number: u64) -> Board {
        Board {
            dealer: Some(self.dealer().dealer(number)),
            vulnerable: Some(self.vulnerable().vulnerability(number)),
            label: Some(number.into()),
            ..board
        }
    }

    /// Applies [`rotate`](Self::rotate) and [`seat`](Self::seat) to the board with this number.
    #[inline(always)]
    pub(super) fn shown(&self, board: Board, number: u64) -> Board {
        if !self.rotate && self.seat.is_none() {
            return board;
        }
        let board = if self.rotate { board.turned(number.wrapping_sub(1)) } else { board };
        match self.seat {
            Some(seat) => board.seen_from(seat),
            None => board,
        }
    }
}
