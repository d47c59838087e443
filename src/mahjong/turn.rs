use std::{fmt, str::FromStr};

use crate::UnknownName;

/// A time round the table, from 1 to 21. Each seat draws once in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn(pub(super) u8);

impl Turn {
    /// The turn that empties the wall.
    pub const LAST: Self = Self(21);

    /// Every turn, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::LAST.0).map(Self)
    }

    /// Every [index](Self::index) is below this.
    pub(super) const INDICES: usize = Self::LAST.0 as usize + 1;

    /// Every turn, and then none.
    pub(super) fn or_never() -> impl Iterator<Item = Option<Self>> {
        Self::all().map(Some).chain([None])
    }

    /// The index in [`or_never`](Self::or_never).
    #[inline]
    pub(super) fn index(turn: Option<Self>) -> usize {
        turn.map_or(Self::LAST.0, |turn| turn.0 - 1).into()
    }

    pub(super) fn spelt(turn: Option<Self>) -> String {
        turn.map_or("never".to_owned(), |turn| turn.to_string())
    }

    /// The turn with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::LAST.0).contains(&number).then_some(Self(number))
    }

    /// The number, from 1.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl FromStr for Turn {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        text.trim().parse().ok().and_then(Self::new).ok_or(UnknownName("a turn is from 1 to 21"))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
