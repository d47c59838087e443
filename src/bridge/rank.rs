use std::{fmt, str::FromStr};

use crate::{UnknownName, symbols::Symbols};

/// A card's rank, from two up to ace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, lowest first.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// The five honours, highest first.
    pub const HONOURS: [Self; 5] = [Self::Ace, Self::King, Self::Queen, Self::Jack, Self::Ten];

    pub(super) const LETTERS: [u8; 13] = *b"23456789TJQKA";

    /// `2` to `9`, `T`, `J`, `Q`, `K` or `A`.
    pub const fn letter(self) -> char {
        Self::LETTERS[self as usize] as char
    }

    /// High card points: ace 4, king 3, queen 2, jack 1.
    pub const fn hcp(self) -> u8 {
        (self as u8).saturating_sub(Self::Ten as u8)
    }

    /// The rank with this letter, in either case.
    pub(super) fn from_letter(letter: u8) -> Option<Self> {
        static SYMBOLS: Symbols = Symbols::new(&Rank::LETTERS);
        SYMBOLS.pick(letter, &Self::ALL)
    }
}

impl FromStr for Rank {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match *text.trim().as_bytes() {
            [letter] => Self::from_letter(letter),
            [b'1', b'0'] => Some(Self::Ten),
            _ => None,
        }
        .ok_or(UnknownName("a rank is one of AKQJT98765432"))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
