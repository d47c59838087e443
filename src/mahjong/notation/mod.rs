//! Tiles as text.

mod fast;
mod format;
mod hand;
mod hand_lines;
mod mpsz;
mod numbers;
mod sheet;
mod tiles;
mod wall_lines;
mod win_lines;
pub(super) mod write;

use std::str::FromStr;

pub use format::InputFormat;
use hand_lines::HandLines;
pub(super) use mpsz::Mpsz;
pub(super) use tiles::mjai_face;
use wall_lines::{NEARLY_A_CASE, WallLines};
pub use win_lines::WinReader;
pub(super) use win_lines::win_columns;

use super::{
    Counts, Hand, Indicators, Meld, Players, Tile, TileError, TileSet, Wall, WinError, error,
};
use crate::{
    NonExhaustive,
    bulk::{
        Cases, Input, InputError, ParseError, Spanned,
        source::{self, columns::Header, columns_read, text},
    },
};

/// How tiles are read. By default, each line's notation is recognised from its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    /// The notation that every line is in.
    pub format: Option<InputFormat>,
    /// The tiles that a hand [sees](Hand::seeing), where its row has nothing in a column `visible`.
    pub visible: Counts,
    /// The number of players in the hands' game.
    pub players: Players,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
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
        source::read(inputs, WallLines(self.format))
    }

    /// The hands in `inputs`, one on each line, as one sequence.
    pub fn hands<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
        let Self { format, visible, players, .. } = self;
        source::read(inputs, HandLines { format, visible, players })
    }

    /// The walls or the hands in `inputs`, whichever the first valid case is. To tell, this reads
    /// the first 64 KiB at once.
    pub fn either<'a>(
        self,
        inputs: impl IntoIterator<Item = Input<'a>>,
    ) -> Tiles<Cases<'a, Wall>, Cases<'a, Hand>> {
        let mut inputs = Vec::from_iter(inputs);
        let holds_hands = inputs.iter_mut().find_map(|input| {
            let start = input.peek(64 << 10, wall_or_hand_columns);
            let (None, head) = (start.width, start.text) else {
                return Some(start.width <= Some(Wall::LEN / 2));
            };
            let mut lines = text::lines(&head).map(|line| &head[line]);
            let is_hand = |line| {
                let is_hand = hand::parse(line, self.format).is_ok();
                (is_hand || tiles::wall(line, self.format).is_ok()).then_some(is_hand)
            };
            let is_nearly = |line: &&[u8]| tiles::count_tiles(line) >= NEARLY_A_CASE;
            lines.clone().find_map(is_hand).or_else(|| lines.find(is_nearly).map(is_nearer_a_hand))
        });
        if holds_hands == Some(true) {
            Tiles::Hands(self.hands(inputs))
        } else {
            Tiles::Walls(self.walls(inputs))
        }
    }
}

/// The columns of a table that hold walls or hands.
pub(super) fn wall_or_hand_columns(header: &Header) -> Result<Vec<usize>, InputError> {
    columns_read::<WallLines>(header).or_else(|_| columns_read::<HandLines>(header))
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
    tiles::count_tiles(line) <= Wall::LEN / 2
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

impl FromStr for Indicators {
    type Err = ParseError<WinError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        tiles::indicators(text.as_bytes(), None).map_err(|error| error.in_line(text.as_bytes()))
    }
}

/// Implements `FromStr` with a function that reads bytes.
macro_rules! from_str {
    ($($type:ty: $parse:expr),* $(,)?) => {$(
        impl FromStr for $type {
            type Err = ParseError<TileError>;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let parse: fn(&[u8]) -> error::Result<Self> = $parse;
                parse(text.as_bytes()).map_err(|error| error.in_line(text.as_bytes()))
            }
        }
    )*};
}

from_str! {
    Wall: |text| tiles::wall(text, None),
    Hand: |text| hand::parse(text, None),
    Meld: hand::meld,
    Counts: |text| tiles::counts(text, None),
    TileSet: |text| Ok(tiles::counts(text, None)?.kinds()),
    Tile: |text| {
        let tiles = Some(tiles::counts(text, None)?).filter(|tiles| tiles.len() == 1);
        let tile = tiles.and_then(|tiles| tiles.tiles().next());
        tile.ok_or(Spanned::new(0..text.len(), TileError::UnknownTile))
    },
}
