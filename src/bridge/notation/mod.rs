//! Hands as text.

mod contest;
mod general;
pub(super) mod write;

use std::str::FromStr;

use super::Hand;
use crate::{
    SimdLevel,
    bulk::{self, Cases, Flaw, Input, LineNotation, ParseError},
    simd::dispatch,
};

/// Why some cards are not a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// A word is not a suit and a rank.
    #[error("unknown card")]
    UnknownCard,
    /// A dotted hand has another number of dots than three.
    #[error("a dotted hand has four suits")]
    NotFourSuits,
    /// A card comes twice.
    #[error("repeated card")]
    RepeatedCard,
    /// There are fewer than thirteen cards.
    #[error("too few cards ({found}, not 13)")]
    TooFewCards {
        /// How many there are.
        found: usize,
    },
    /// There are more than thirteen cards.
    #[error("too many cards ({found}, not 13)")]
    TooManyCards {
        /// How many there are.
        found: usize,
    },
}

/// The hands in `inputs`, one on each line, as one sequence.
pub fn read_hands<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
    bulk::read(inputs, HandLines)
}

impl FromStr for Hand {
    type Err = ParseError<HandError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        general::parse(text.as_bytes()).map_err(|flaw| flaw.in_line(text.as_bytes()))
    }
}

#[derive(Clone)]
struct HandLines;

impl LineNotation for HandLines {
    type Case = Hand;
    type Error = HandError;

    fn parse(&self, line: &[u8]) -> Result<Hand, Flaw<HandError>> {
        general::parse(line)
    }

    fn parse_usual(
        &self,
        level: SimdLevel,
        text: &[u8],
        hands: &mut Vec<Hand>,
        most: usize,
    ) -> usize {
        dispatch!(level, simd => contest::parse(simd, text, hands, most), else 0)
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        general::count_cards(line) >= 3
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_agrees_with_the_general_reader() {
        let lines = include_str!("../../../tests/cases/bridge-every-rule.txt").lines();
        bulk::testing::check_fast_path(&HandLines, &lines.map(String::from).collect::<Vec<_>>());
    }
}
