use std::fmt;

use super::{
    Counts, Tile, TileError,
    red::{Face, RedFives},
    rules::SuitMeld,
};

/// Three or four tiles that a hand has set aside. It prints as `[340m]`, or as `(7777z)` if it is a
/// concealed kan, and parses from the same.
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
    OpenKan,
    /// Four alike that the hand drew by itself.
    ConcealedKan,
}

impl MeldKind {
    /// How many tiles it has, and how far each is from the last.
    #[inline(always)]
    pub(super) const fn len_and_step(self) -> (u8, u8) {
        match self {
            Self::Run => (3, 1),
            Self::Triplet => (3, 0),
            Self::OpenKan | Self::ConcealedKan => (4, 0),
        }
    }
}

impl Meld {
    /// The meld of `tiles`, of which `red` are red fives.
    pub(super) fn new(tiles: &Counts, red: RedFives, is_open: bool) -> Result<Self, TileError> {
        let not_a_meld = if is_open { TileError::NotAMeld } else { TileError::NotAKan };
        let lowest = tiles.kinds().iter().next().ok_or(not_a_meld)?;
        let suit = lowest.suit();
        let three = SuitMeld::all(suit).find(|meld| meld.counts() == tiles.in_suit(suit));
        let kind = match (three, tiles.len(), is_open) {
            (Some(SuitMeld::Run(_)), 3, true) => MeldKind::Run,
            (Some(SuitMeld::Triplet(_)), 3, true) => MeldKind::Triplet,
            (_, 4, true) if tiles[lowest] == 4 => MeldKind::OpenKan,
            (_, 4, false) if tiles[lowest] == 4 => MeldKind::ConcealedKan,
            _ => return Err(not_a_meld),
        };
        Ok(Self { kind, lowest, red_fives: red.of(suit) })
    }

    /// Its tiles must exist, and be enough for the red fives.
    #[inline(always)]
    pub(super) const fn of(kind: MeldKind, lowest: Tile, red_fives: u8) -> Self {
        Self { kind, lowest, red_fives }
    }

    /// The meld of `faces`, which may be in any order.
    pub(super) fn of_faces(faces: &[Face], is_open: bool) -> Result<Self, TileError> {
        let mut red = RedFives::default();
        faces.iter().for_each(|&face| red.add(face));
        Self::new(&Counts::from_tiles(faces.iter().map(|face| face.tile))?, red, is_open)
    }

    /// Its lowest tile.
    pub const fn lowest(self) -> Tile {
        self.lowest
    }

    /// Whether it has a called tile.
    pub const fn is_open(self) -> bool {
        !matches!(self.kind, MeldKind::ConcealedKan)
    }

    /// Whether it has four tiles.
    pub const fn is_kan(self) -> bool {
        matches!(self.kind, MeldKind::OpenKan | MeldKind::ConcealedKan)
    }

    #[inline(always)]
    pub(super) fn counts(self) -> &'static Counts {
        static COUNTS: [[Counts; Tile::KINDS]; 4] = {
            let kinds =
                [MeldKind::Run, MeldKind::Triplet, MeldKind::OpenKan, MeldKind::ConcealedKan];
            let (mut counts, mut index) = ([[Counts::EMPTY; Tile::KINDS]; 4], 0);
            while index < 4 * Tile::KINDS {
                let (kind, lowest) = (index / Tile::KINDS, index % Tile::KINDS);
                let (mut left, step) = kinds[kind].len_and_step();
                while left > 0 {
                    left -= 1;
                    counts[kind][lowest].0[lowest + (step * left) as usize] += 1;
                }
                index += 1;
            }
            counts
        };
        &COUNTS[self.kind as usize][self.lowest.index()]
    }

    /// Its tiles, lowest first, and red fives before plain ones.
    pub(super) fn faces(self) -> impl Iterator<Item = Face> {
        let mut red_fives = self.red_fives;
        self.tiles().map(move |tile| {
            let is_red = red_fives > 0 && tile.number() == RedFives::NUMBER;
            red_fives -= u8::from(is_red);
            Face { tile, is_red }
        })
    }

    /// Whether it is a run, a triplet or a kan.
    pub const fn kind(self) -> MeldKind {
        self.kind
    }

    /// Its tiles, lowest first.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let (len, step) = self.kind.len_and_step();
        (0..len).map(move |index| Tile(self.lowest.0 + step * index))
    }

    /// How many of its tiles are red fives.
    pub const fn red_fives(self) -> u8 {
        self.red_fives
    }

    /// The brackets that it is written in.
    pub(super) fn brackets(self) -> [&'static str; 2] {
        if self.kind == MeldKind::ConcealedKan { ["(", ")"] } else { ["[", "]"] }
    }
}

impl fmt::Display for Meld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = String::from_iter(self.faces().map(|face| char::from(face.digit())));
        let [open, close] = self.brackets();
        f.pad(&format!("{open}{digits}{}{close}", self.lowest.suit().letter()))
    }
}
