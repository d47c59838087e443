//! Tiles as text.

mod error;
mod fast;
mod general;
mod tile_lines;
pub(super) mod write;

use std::str::FromStr;

pub use error::TileError;
use tile_lines::{HandLines, WallLines};

use super::{Counts, Hand, Wall};
use crate::bulk::{self, ByLine, Cases, Flaw, Input, ParseError, lines};

/// The contest's letter for each suit, and for each honor.
const CONTEST_SUITS: [u8; 4] = *b"NBSH";
const CONTEST_HONORS: [u8; 7] = *b"ESWNwgr";

const MJAI_HONORS: [u8; 7] = *b"ESWNPFC";

/// What `0` stands for in mpsz.
const RED_FIVE: u8 = 5;

/// A line with this many valid tiles is no title.
const NEARLY_A_CASE: usize = 3;

/// A notation that tiles are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum InputFormat {
    /// `1N 9B EH`
    Contest,
    /// `1m9p1z` or `123m406p11z`
    Mpsz,
    /// `1m 5pr E`
    Mjai,
}

/// How tiles are read. By default, each line's notation is recognised from its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    /// The notation that every line is in.
    pub format: Option<InputFormat>,
}

/// Walls or hands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tiles<W, H> {
    /// 136 tiles each.
    Walls(W),
    /// Up to 14 tiles each.
    Hands(H),
}

impl Reader {
    /// The walls in `inputs`, one on each line, as one sequence. Each input may start with a line
    /// that gives its number of walls.
    pub fn walls<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Wall> {
        bulk::read(inputs, ByLine::new(WallLines(self.format)))
    }

    /// The hands in `inputs`, one on each line, as one sequence.
    pub fn hands<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
        bulk::read(inputs, ByLine::new(HandLines(self.format)))
    }

    /// The walls or the hands in `inputs`, whichever the first valid case is. To tell, this reads
    /// the first 64 KiB at once.
    pub fn either<'a>(
        self,
        inputs: impl IntoIterator<Item = Input<'a>>,
    ) -> Tiles<Cases<'a, Wall>, Cases<'a, Hand>> {
        let mut inputs = Vec::from_iter(inputs);
        let holds_hands = inputs.iter_mut().find_map(|input| {
            let head = input.peek();
            let head = head.strip_prefix(lines::BYTE_ORDER_MARK).unwrap_or(&head);
            let mut lines = lines::places(head).map(|place| place.line);
            let is_valid = |line: &&[u8]| {
                general::hand(line, None).is_ok() || general::wall(line, None).is_ok()
            };
            let is_nearly = |line: &&[u8]| general::count_tiles(line) >= NEARLY_A_CASE;
            lines.clone().find(is_valid).or_else(|| lines.find(is_nearly)).map(is_nearer_a_hand)
        });
        if holds_hands == Some(true) {
            Tiles::Hands(self.hands(inputs))
        } else {
            Tiles::Walls(self.walls(inputs))
        }
    }
}

/// The walls in `inputs`, in any notation, as one sequence.
pub fn read_walls<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Wall> {
    Reader::default().walls(inputs)
}

/// The hands in `inputs`, in any notation, as one sequence.
pub fn read_hands<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
    Reader::default().hands(inputs)
}

fn is_nearer_a_hand(line: &[u8]) -> bool {
    general::count_tiles(line) <= Wall::LEN / 2
}

fn parsed<T>(
    text: &str,
    parse: impl Fn(&[u8], Option<InputFormat>) -> Result<T, Flaw<TileError>>,
) -> Result<T, ParseError<TileError>> {
    parse(text.as_bytes(), None).map_err(|flaw| flaw.in_line(text.as_bytes()))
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
