use std::{fmt, str::FromStr};

use super::Suit;
use crate::UnknownName;

/// What a bid names as trumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strain {
    /// A trump suit.
    Suit(Suit),
    /// No trumps.
    NoTrump,
}

impl Strain {
    /// Every strain, cheapest first.
    pub const ALL: [Self; 5] = {
        use Suit::*;
        [
            Self::Suit(Clubs),
            Self::Suit(Diamonds),
            Self::Suit(Hearts),
            Self::Suit(Spades),
            Self::NoTrump,
        ]
    };

    /// `NT`, or the letter of the suit.
    pub const fn letters(self) -> &'static str {
        ["C", "D", "H", "S", "NT"][self.index()]
    }

    /// Its index in [`ALL`](Self::ALL).
    pub(super) const fn index(self) -> usize {
        match self {
            Self::Suit(suit) => Suit::Clubs as usize - suit as usize,
            Self::NoTrump => Suit::ALL.len(),
        }
    }

    /// Every strain in the order of a table of tricks.
    pub(super) fn highest_first() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().rev()
    }
}

impl FromStr for Strain {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match text.to_lowercase().replace([' ', '-'], "").as_str() {
            "n" | "nt" | "notrump" | "notrumps" => Ok(Self::NoTrump),
            suit => suit.parse().map(Self::Suit).or(Err(UnknownName("a strain is a suit or NT"))),
        }
    }
}

impl fmt::Display for Strain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Suit(suit) => suit.fmt(f),
            Self::NoTrump => f.pad("No Trump"),
        }
    }
}

/// An opening call: a pass, or a level and a strain. Bids compare as in an auction.
///
/// ```
/// use handmill::bridge::Bid;
///
/// let bid: Bid = "1NT".parse()?;
/// assert_eq!(bid.to_string(), "1 No Trump");
/// assert!(Bid::PASS < bid && bid < "2 Clubs".parse()?);
/// # Ok::<(), handmill::bridge::UnknownBid>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid(pub(super) u8);

/// A string that is not a bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a bid is `Pass`, or a level from 1 to 7 and a strain, as in `1NT` or `2 Clubs`")]
pub struct UnknownBid;

impl Bid {
    /// No bid.
    pub const PASS: Self = Self(0);

    const LEVELS: u8 = 7;
    const STRAINS: u8 = Strain::ALL.len() as u8;

    /// A pass and the 35 bids, lowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::LEVELS * Self::STRAINS).map(Self)
    }

    /// The bid of `strain` at `level`, if that is from 1 to 7.
    pub fn new(level: u8, strain: Strain) -> Option<Self> {
        let step = strain.index() as u8;
        (1..=Self::LEVELS).contains(&level).then(|| Self((level - 1) * Self::STRAINS + step + 1))
    }

    /// The level and the strain; `None` for a pass.
    pub fn contract(self) -> Option<(u8, Strain)> {
        let steps = self.0.checked_sub(1)?;
        Some((steps / Self::STRAINS + 1, Strain::ALL[usize::from(steps % Self::STRAINS)]))
    }
}

impl FromStr for Bid {
    type Err = UnknownBid;

    fn from_str(text: &str) -> Result<Self, UnknownBid> {
        let text = text.to_lowercase().replace([' ', '-'], "");
        if text == "pass" {
            return Ok(Self::PASS);
        }
        let contract = text.split_at_checked(1);
        contract
            .and_then(|(level, strain)| Self::new(level.parse().ok()?, strain.parse().ok()?))
            .ok_or(UnknownBid)
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.contract() {
            Some((level, strain)) => f.pad(&format!("{level} {strain}")),
            None => f.pad("Pass"),
        }
    }
}

impl fmt::Debug for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bid({self})")
    }
}
