use std::fmt;

use super::{Counts, TileError};

/// A concealed hand: 3n+1 or 3n+2 tiles, up to fourteen. It prints as compact mpsz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand(pub(super) Counts);

/// The sizes of a hand without melds set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum HandSize {
    /// As dealt.
    #[cfg_attr(feature = "cli", value(name = "13"))]
    Thirteen = 13,
    /// After a draw.
    #[cfg_attr(feature = "cli", value(name = "14"))]
    Fourteen = 14,
}

impl Hand {
    /// The most tiles in a hand.
    pub const MOST: usize = HandSize::Fourteen as usize;

    /// The hand of `counts`, if they are the right number of tiles.
    pub fn new(counts: Counts) -> Result<Self, TileError> {
        match counts.len() {
            found if found > Self::MOST || found % 3 == 0 => Err(TileError::HandSize { found }),
            _ => Ok(Self(counts)),
        }
    }

    /// The tiles.
    pub fn counts(&self) -> &Counts {
        &self.0
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
