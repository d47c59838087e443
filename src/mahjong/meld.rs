use std::fmt;

use super::{Counts, Tile, TileError, red::RedFives, rules::SuitMeld};

/// Three or four tiles that a hand has set aside. It prints as `[340m]`, or as `(7777z)` if it is a
/// concealed four, and parses from the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meld {
    kind: MeldKind,
    lowest: Tile,
    red_fives: u8,
}

/// What a meld is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MeldKind {
    /// Three in a row, with a called tile.
    Run,
    /// Three alike, with a called tile.
    Triplet,
    /// Four alike, with a called tile.
    OpenFour,
    /// Four alike that the hand drew by itself.
    ConcealedFour,
}

impl Meld {
    /// The meld of `tiles`, of which so many are red fives.
    pub(super) fn new(tiles: &Counts, red: RedFives, is_open: bool) -> Result<Self, TileError> {
        let not_a_meld = if is_open { TileError::NotAMeld } else { TileError::NotAFour };
        let lowest = tiles.kinds().iter().next().ok_or(not_a_meld)?;
        let suit = lowest.suit();
        let three = SuitMeld::all(suit).find(|meld| meld.counts() == tiles.in_suit(suit));
        let kind = match (three, tiles.len(), is_open) {
            (Some(SuitMeld::Run(_)), 3, true) => MeldKind::Run,
            (Some(SuitMeld::Triplet(_)), 3, true) => MeldKind::Triplet,
            (_, 4, true) if tiles[lowest] == 4 => MeldKind::OpenFour,
            (_, 4, false) if tiles[lowest] == 4 => MeldKind::ConcealedFour,
            _ => return Err(not_a_meld),
        };
        Ok(Self { kind, lowest, red_fives: red.of(suit) })
    }

    /// What it is.
    pub const fn kind(self) -> MeldKind {
        self.kind
    }

    /// Its tiles, lowest first.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let (len, step) = match self.kind {
            MeldKind::Run => (3, 1),
            MeldKind::Triplet => (3, 0),
            MeldKind::OpenFour | MeldKind::ConcealedFour => (4, 0),
        };
        (0..len).map(move |index| Tile(self.lowest.0 + step * index))
    }

    /// How many of them are red fives.
    pub const fn red_fives(self) -> u8 {
        self.red_fives
    }

    /// What stands before and after its tiles.
    pub(super) fn brackets(self) -> [&'static str; 2] {
        if self.kind == MeldKind::ConcealedFour { ["(", ")"] } else { ["[", "]"] }
    }
}

impl fmt::Display for Meld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: String = self.tiles().map(|tile| char::from(b'0' + tile.number())).collect();
        let digits = digits.replacen('5', "0", self.red_fives.into());
        let [open, close] = self.brackets();
        f.pad(&format!("{open}{digits}{}{close}", self.lowest.suit().letter()))
    }
}
