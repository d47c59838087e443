use std::{
    fmt,
    ops::{Add, Index},
};

use super::{
    Forms, Suit, Tile, TileError,
    keys::Key,
    rules::{COPIES, Score, SuitCounts},
};

/// How many of each kind of tile are held: at most four. It prints as compact mpsz.
///
/// ```
/// use handmill::mahjong::{Counts, Suit, Tile};
///
/// let east = Tile::new(Suit::Honors, 1).unwrap();
/// let counts = Counts::from_tiles([east, Tile::ALL[0], east])?;
/// assert_eq!((counts[east], counts.len()), (2, 3));
/// assert_eq!(counts.to_string(), "1m11z");
/// # Ok::<(), handmill::mahjong::TileError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Counts(pub(super) [u8; Tile::KINDS]);

impl Counts {
    /// No tiles.
    pub const EMPTY: Self = Self([0; Tile::KINDS]);

    /// Counts `tiles`.
    pub fn from_tiles(tiles: impl IntoIterator<Item = Tile>) -> Result<Self, TileError> {
        let mut counts = Self::EMPTY;
        tiles.into_iter().try_for_each(|tile| counts.add(tile))?;
        Ok(counts)
    }

    /// Adds a tile, unless all four are held.
    #[inline]
    pub fn add(&mut self, tile: Tile) -> Result<(), TileError> {
        let count = &mut self.0[tile.index()];
        if *count == COPIES {
            return Err(TileError::FifthCopy);
        }
        *count += 1;
        Ok(())
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.0.iter().sum::<u8>().into()
    }

    /// Whether there are no tiles.
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The tiles in mpsz order, each as often as it is held.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        Tile::ALL
            .into_iter()
            .zip(self.0)
            .flat_map(|(tile, count)| std::iter::repeat_n(tile, count.into()))
    }

    /// The forms in which some fourteen of these tiles win.
    pub fn winning_forms(&self) -> Forms {
        let scores = Suit::ALL.map(|suit| Key::of(suit, self.in_suit(suit)).score());
        scores.into_iter().fold(Score::default(), Score::add).forms()
    }

    pub(super) fn in_suit(&self, suit: Suit) -> SuitCounts {
        let mut counts = SuitCounts::default();
        counts.0[..suit.len()]
            .copy_from_slice(&self.0[suit as usize * Suit::MOST_KINDS..][..suit.len()]);
        counts
    }
}

impl Index<Tile> for Counts {
    type Output = u8;

    fn index(&self, tile: Tile) -> &u8 {
        &self.0[tile.index()]
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for suit in Suit::ALL {
            let before = text.len();
            text.extend(
                self.tiles()
                    .filter(|tile| tile.suit() == suit)
                    .map(|tile| char::from(b'0' + tile.number())),
            );
            text.extend((text.len() > before).then_some(suit.letter()));
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Counts({self})")
    }
}
