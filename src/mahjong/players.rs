use super::{Tile, TileSet, rules::COPIES};

/// How many play, which decides the set of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Players {
    /// Without 2m to 8m: 108 tiles.
    #[cfg_attr(feature = "cli", value(name = "3"))]
    Three = 3,
    /// All 136 tiles.
    #[default]
    #[cfg_attr(feature = "cli", value(name = "4"))]
    Four = 4,
}

impl Players {
    /// The kinds of tile in play.
    #[inline(always)]
    pub const fn kinds(self) -> TileSet {
        const ALL: u64 = (1 << Tile::KINDS) - 1;
        match self {
            Self::Three => const { TileSet(ALL & !TileSet::of("2345678m").0) },
            Self::Four => TileSet(ALL),
        }
    }

    /// The number of tiles in play.
    pub const fn tiles(self) -> usize {
        self.kinds().len() * COPIES as usize
    }
}
