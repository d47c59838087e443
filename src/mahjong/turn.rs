use std::fmt;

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

    /// The turn with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::LAST.0).contains(&number).then_some(Self(number))
    }

    /// The number, from 1.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
