//! Tiles as text.

mod compact;
mod error;
mod general;
mod usual;
pub(super) mod write;

use std::str::FromStr;

pub use error::TileError;

use super::{Counts, Hand, Wall};
use crate::{
    SimdLevel,
    bulk::{self, Cases, Flaw, Input, LineNotation, ParseError, lines},
    simd::dispatch,
};

/// The contest's letter for each suit, and for each honor.
const CONTEST_SUITS: [u8; 4] = *b"NBSH";
const CONTEST_HONORS: [u8; 7] = *b"ESWNwgr";

/// What `0` stands for in mpsz.
const RED_FIVE: u8 = 5;

/// A line with this many valid tiles is no title.
const NEARLY_A_CASE: usize = 3;

/// The walls in `inputs`, one on each line, as one sequence. Each input may start with a line that
/// gives its number of walls.
pub fn read_walls<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Wall> {
    bulk::read(inputs, WallLines)
}

/// The hands in `inputs`, one on each line, as one sequence.
pub fn read_hands<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
    bulk::read(inputs, HandLines)
}

/// Walls or hands.
pub enum Tiles<W, H> {
    /// 136 tiles each.
    Walls(W),
    /// Up to 14 tiles each.
    Hands(H),
}

/// The walls or the hands in `inputs`, whichever the first case is. This waits for that case.
pub fn read_either<'a>(
    inputs: impl IntoIterator<Item = Input<'a>>,
) -> Tiles<Cases<'a, Wall>, Cases<'a, Hand>> {
    let mut inputs = Vec::from_iter(inputs);
    let is_case =
        |line: &&[u8]| general::count_tiles(line) >= NEARLY_A_CASE || general::hand(line).is_ok();
    let holds_hands = inputs.iter_mut().find_map(|input| {
        input.peek().split(|byte| b"\r\n".contains(byte)).find(is_case).map(is_nearer_a_hand)
    });
    if holds_hands == Some(true) {
        Tiles::Hands(read_hands(inputs))
    } else {
        Tiles::Walls(read_walls(inputs))
    }
}

fn is_nearer_a_hand(line: &[u8]) -> bool {
    general::count_tiles(line) <= 2 * Hand::MOST
}

fn parsed<T>(
    text: &str,
    parse: fn(&[u8]) -> Result<T, Flaw<TileError>>,
) -> Result<T, ParseError<TileError>> {
    parse(text.as_bytes()).map_err(|flaw| flaw.in_line(text.as_bytes()))
}

impl FromStr for Tiles<Wall, Hand> {
    type Err = ParseError<TileError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if is_nearer_a_hand(text.as_bytes()) {
            text.parse().map(Self::Hands)
        } else {
            text.parse().map(Self::Walls)
        }
    }
}

impl FromStr for Wall {
    type Err = ParseError<TileError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parsed(text, general::wall)
    }
}

impl FromStr for Hand {
    type Err = ParseError<TileError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parsed(text, general::hand)
    }
}

impl FromStr for Counts {
    type Err = ParseError<TileError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parsed(text, general::counts)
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
        general::count_tiles(line) >= NEARLY_A_CASE || lone_number(line).is_some()
    }

    fn count(&self, line: &[u8]) -> Option<u64> {
        lone_number(line)?.parse().ok()
    }
}

#[derive(Clone)]
struct HandLines;

impl LineNotation for HandLines {
    type Case = Hand;
    type Error = TileError;

    const LONE_NUMBER_IS_A_BAD_CASE: bool = true;

    fn parse(&self, line: &[u8]) -> Result<Hand, Flaw<TileError>> {
        general::hand(line)
    }

    fn parse_usual(&self, _: SimdLevel, text: &[u8], hands: &mut Vec<Hand>, most: usize) -> usize {
        compact::parse(text, hands, most)
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        // A hand can be a single tile, so one bad tile is a bad hand.
        let is_like_tiles = |word: &[u8]| {
            word[0].is_ascii_digit() && word.iter().all(|byte| b"0123456789mpsz".contains(byte))
        };
        general::count_tiles(line) >= NEARLY_A_CASE
            || lines::words(line).all(|word| is_like_tiles(&line[word]))
    }

    fn count(&self, line: &[u8]) -> Option<u64> {
        WallLines.count(line)
    }
}

fn lone_number(line: &[u8]) -> Option<&str> {
    let words = &line[lines::all_words(line)];
    str::from_utf8(words).ok().filter(|_| words.iter().all(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulk::testing::check_fast_path;

    fn contest_walls() -> impl Iterator<Item = String> {
        include_str!("../../../tests/cases/mahjong-rare.txt")
            .lines()
            .skip(1)
            .take(10)
            .map(String::from)
    }

    #[test]
    fn the_contest_fast_path_agrees_with_the_general_reader() {
        check_fast_path(&WallLines, &contest_walls().collect::<Vec<_>>());
    }

    #[test]
    fn the_mpsz_fast_path_agrees_with_the_general_reader() {
        let mpsz = contest_walls()
            .map(|line| line.parse::<Wall>().unwrap().to_string().replacen("5p", "0p", 1));
        check_fast_path(&WallLines, &mpsz.collect::<Vec<_>>());
    }

    #[test]
    fn the_fast_path_for_hands_agrees_with_the_general_reader() {
        let usual = ["123m406p789s11227z", "1111m2222p3333s11z"].repeat(5);
        let hands = usual.into_iter().chain(["9s8s7s7z1m2m3m444p", "1z", "11m", "1112345678999m"]);
        check_fast_path(&HandLines, &hands.map(String::from).collect::<Vec<_>>());
    }
}
