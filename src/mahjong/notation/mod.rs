//! Tiles as text.

mod general;
mod usual;
pub(super) mod write;

use std::str::FromStr;

use super::Wall;
use crate::{
    SimdLevel,
    bulk::{self, Cases, Flaw, Input, LineNotation, ParseError, lines},
    simd::dispatch,
};

/// The contest's letter for each suit, and for each honor.
const CONTEST_SUITS: [u8; 4] = *b"NBSH";
const CONTEST_HONORS: [u8; 7] = *b"ESWNwgr";

/// Why some text or some tiles are not a wall or a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    /// No tile is spelt like this.
    #[error("unknown tile")]
    UnknownTile,
    /// In mpsz, digits are not followed by `m`, `p`, `s` or `z`.
    #[error("digits with no suit letter")]
    NoSuit,
    /// A tile comes five times.
    #[error("fifth copy of a tile")]
    FifthCopy,
    /// A contest wall is in one letter case.
    #[error(
        "West (WH) and white (wH) can't be told apart in a wall that is all upper or lower case"
    )]
    WestOrWhite,
    /// There are fewer than 136 tiles.
    #[error("too few tiles ({found}, not 136)")]
    TooFewTiles {
        /// How many there are.
        found: usize,
    },
    /// There are more than 136 tiles.
    #[error("too many tiles ({found}, not 136)")]
    TooManyTiles {
        /// How many there are.
        found: usize,
    },
    /// A hand has 3n tiles, or more than fourteen.
    #[error("a hand has 3n+1 or 3n+2 tiles, up to 14, but this has {found}")]
    HandSize {
        /// How many it has.
        found: usize,
    },
    /// A number stands alone among the walls.
    #[error("a count line belongs above the first wall of its file, and must fit in 64 bits")]
    StrayCount,
}

/// The walls in `inputs`, one on each line, as one sequence. Each input may start with a line that
/// gives its number of walls.
pub fn read_walls<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Wall> {
    bulk::read(inputs, WallLines)
}

impl FromStr for Wall {
    type Err = ParseError<TileError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        general::wall(text.as_bytes()).map_err(|flaw| flaw.in_line(text.as_bytes()))
    }
}

#[derive(Clone)]
struct WallLines;

impl LineNotation for WallLines {
    type Case = Wall;
    type Error = TileError;

    fn parse(&self, line: &[u8]) -> Result<Wall, Flaw<TileError>> {
        general::wall(line).map_err(|flaw| match lone_number(line) {
            Some(_) => Flaw::new(lines::all_words(line), TileError::StrayCount),
            None => flaw,
        })
    }

    fn parse_usual(
        &self,
        level: SimdLevel,
        text: &[u8],
        walls: &mut Vec<Wall>,
        most: usize,
    ) -> usize {
        dispatch!(level, simd => usual::parse(simd, text, walls, most), else 0)
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        general::count_tiles(line) >= 3 || lone_number(line).is_some()
    }

    fn count(&self, line: &[u8]) -> Option<u64> {
        lone_number(line)?.parse().ok()
    }
}

fn lone_number(line: &[u8]) -> Option<&str> {
    let words = &line[lines::all_words(line)];
    str::from_utf8(words).ok().filter(|_| words.iter().all(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contest_walls() -> impl Iterator<Item = String> {
        include_str!("../../../tests/cases/mahjong-rare.txt").lines().skip(1).map(String::from)
    }

    #[test]
    fn the_contest_fast_path_agrees_with_the_general_reader() {
        bulk::testing::check_fast_path(&WallLines, &contest_walls().take(10).collect::<Vec<_>>());
    }

    #[test]
    fn the_mpsz_fast_path_agrees_with_the_general_reader() {
        let mpsz = contest_walls()
            .map(|line| line.parse::<Wall>().unwrap().to_string().replacen("5p", "0p", 1));
        bulk::testing::check_fast_path(&WallLines, &mpsz.take(10).collect::<Vec<_>>());
    }
}
