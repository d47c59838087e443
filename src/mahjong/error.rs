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
    /// A tile comes five times in a hand, its melds and what its player sees.
    #[error("the hand, its melds and the visible tiles have a fifth copy of a tile")]
    FifthCopyInSight,
    /// A hand for three players has or sees one of 2m to 8m.
    #[error("three players play without 2m to 8m")]
    NotForThreePlayers,
    /// A line has only numbers, and no notation for those was named.
    #[error(
        "these are numbers; say what they mean with `--input-format counts`, `ids34` or `ids136`"
    )]
    Numbers,
    /// In a notation of numbers, a word is not one of them. The text says what they can be.
    #[error("{0}")]
    UnknownNumber(&'static str),
    /// A line of counts has another number of them than 34.
    #[error("there is a count for each of the 34 kinds, but this has {found}")]
    NotAllCounts {
        /// How many it has.
        found: usize,
    },
    /// One of Tenhou's numbers comes twice.
    #[error("each of the ids from 0 to 135 is one tile, but this comes twice")]
    RepeatedId,
    /// A line in the contest's notation is in one letter case.
    #[error(
        "West (WH) and white (wH) can't be told apart in a line that is all upper or lower case"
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
    /// A hand and its melds are more than four melds and a pair.
    #[error("with three tiles for each meld a hand has up to 14, but this has {found}")]
    TooManyMelds {
        /// Its number of tiles, with three for each meld.
        found: usize,
    },
    /// Square brackets hold something other than an open meld.
    #[error("square brackets hold a meld: three in a row, three alike or four alike")]
    NotAMeld,
    /// Round brackets hold something other than four alike.
    #[error("round brackets hold a concealed kan")]
    NotAKan,
    /// A bracket within a hand has no partner.
    #[error("this bracket has no partner")]
    OpenBracket,
    /// `+` is not followed by one tile that makes 3n+2 of them.
    #[error("`+` comes once, before the one drawn tile that gives a hand 3n+2 tiles")]
    NotOneDrawn,
    /// A number stands alone among the walls.
    #[error("a count line belongs above the first wall of its file, and must fit in 64 bits")]
    StrayCount,
}

pub(super) type Result<T> = std::result::Result<T, crate::bulk::Spanned<TileError>>;
