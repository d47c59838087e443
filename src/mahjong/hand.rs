use std::fmt;

use super::{
    Counts, Meld, Players, Suit, Tile, TileError,
    counts::PackedCounts,
    keys::SplitKey,
    red::{Face, RedFives},
    rules::MAX_IN_A_HAND,
};

/// A hand: 3n+1 or 3n+2 concealed tiles, up to fourteen, and any melds that it has set aside. It
/// prints as compact mpsz, and parses from any notation.
///
/// It also has a context: [what else its player sees](Self::seeing), and [how many
/// play](Self::for_players). Those are not printed.
///
/// ```
/// use handmill::mahjong::Hand;
///
/// let hand: Hand = "(7777z) 11s 2s3s r546p + 1s [789m]".parse()?;
/// assert_eq!(hand.to_string(), "406p1123s+1s (7777z) [789m]");
/// assert_eq!((hand.len(), hand.melds().count(), hand.red_fives()), (8, 2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    counts: Counts,
    len: u8,
    pub(super) keys: [SplitKey; 4],
    /// The red fives among the concealed tiles.
    pub(super) red: RedFives,
    /// The tile just drawn. It is one of the concealed tiles.
    pub(super) drawn: Option<Face>,
    pub(super) melds: [Option<Meld>; 4],
    visible: PackedCounts,
    players: Players,
}

/// The sizes of a hand without melds set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum HandSize {
    /// As dealt.
    #[cfg_attr(feature = "cli", value(name = "13"))]
    Thirteen = 13,
    /// After a draw.
    #[cfg_attr(feature = "cli", value(name = "14"))]
    Fourteen = 14,
}

impl Hand {
    /// The most tiles in a hand.
    pub const MOST: usize = MAX_IN_A_HAND;

    /// The hand of `counts`.
    ///
    /// # Errors
    /// Unless they are 3n+1 or 3n+2 tiles, up to fourteen.
    #[inline(always)]
    pub fn new(counts: Counts) -> Result<Self, TileError> {
        Self::from_slots(counts.slots())
    }

    /// The hand with this count of each tile, in mpsz order.
    ///
    /// ```
    /// use handmill::mahjong::Hand;
    ///
    /// let mut counts = [0; 34];
    /// counts[..4].fill(1);
    /// let hand = Hand::from_slots(&counts)?;
    /// assert_eq!((hand.to_string().as_str(), hand.shanten().get()), ("1234m", 0));
    /// # Ok::<(), handmill::mahjong::TileError>(())
    /// ```
    ///
    /// # Errors
    /// If a count is above four, or if [`new`](Self::new) would fail.
    #[inline(always)]
    pub fn from_slots(slots: &[u8; Tile::KINDS]) -> Result<Self, TileError> {
        /// A bit for each of 1, 2, 4, 5, 7, 8, 10, 11, 13 and 14.
        const SIZES: u16 = 0b110_110_110_110_110;
        let keys = SplitKey::of_each(slots).ok_or(TileError::FifthCopy)?;
        let counts = Counts::from_slots(slots);
        match counts.len() {
            len if len <= Self::MOST && SIZES >> len & 1 == 1 => Ok(Self {
                counts,
                len: len as u8,
                keys,
                red: RedFives([0; 3]),
                drawn: None,
                melds: [None; 4],
                visible: PackedCounts::default(),
                players: Players::Four,
            }),
            found => Err(TileError::HandSize { found }),
        }
    }

    /// Adds the red fives, the drawn tile and the melds to a hand of concealed tiles. The melds may
    /// not make a fifth copy.
    #[inline(always)]
    pub(super) fn with_details(
        mut self,
        red: RedFives,
        drawn: Option<Face>,
        melds: &[Meld],
    ) -> Result<Self, TileError> {
        let found = self.len() + 3 * melds.len();
        if found > Self::MOST {
            return Err(TileError::TooManyMelds { found });
        }
        if drawn.is_some() && !self.must_discard() {
            return Err(TileError::NotOneDrawn);
        }
        self.melds.iter_mut().zip(melds).for_each(|(slot, &meld)| *slot = Some(meld));
        Ok(Self { red, drawn, ..self })
    }

    /// Returns this hand with its player seeing these tiles elsewhere on the table: in discards, in
    /// others' melds and as dora indicators. They are not live.
    ///
    /// ```
    /// use handmill::mahjong::Hand;
    ///
    /// let hand = "23m11z".parse::<Hand>()?.seeing(&"1114m".parse()?)?;
    /// assert_eq!(hand.useful().unwrap().copies, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they make a fifth copy, or one of them is not played with.
    #[inline(always)]
    pub fn seeing(self, visible: &Counts) -> Result<Self, TileError> {
        self.all_tiles().with(visible).ok_or(TileError::FifthCopyInSight)?;
        Self { visible: visible.into(), ..self }.for_players(self.players)
    }

    /// Returns this hand in a game of three or four `players`.
    ///
    /// # Errors
    /// If it has or sees a tile that they don't play with.
    #[inline(always)]
    pub fn for_players(self, players: Players) -> Result<Self, TileError> {
        match players == Players::Four || self.seen().kinds().is_within(players.kinds()) {
            true => Ok(Self { players, ..self }),
            false => Err(TileError::NotForThreePlayers),
        }
    }

    /// The tiles that its player sees elsewhere.
    #[inline(always)]
    pub fn visible(&self) -> Counts {
        self.visible.into()
    }

    /// How many play.
    #[inline(always)]
    pub fn players(&self) -> Players {
        self.players
    }

    /// The melds that are set aside, in the order in which they were written.
    pub fn melds(&self) -> impl Iterator<Item = Meld> + use<> {
        self.melds.into_iter().flatten()
    }

    /// The concealed tile that was written as just drawn.
    pub fn drawn(&self) -> Option<Tile> {
        self.drawn.map(|face| face.tile)
    }

    /// How many red fives it has, in its melds too.
    pub fn red_fives(&self) -> u8 {
        self.red.0.into_iter().chain(self.melds().map(Meld::red_fives)).sum()
    }

    /// Whether it is no more than its concealed tiles.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.drawn.is_none() && self.melds[0].is_none()
    }

    /// The concealed tiles and those of the melds.
    #[inline(always)]
    pub(super) fn all_tiles(&self) -> Counts {
        let melds = self.melds.iter().map_while(|&meld| meld);
        melds.fold(self.counts, |all, meld| all.plus(meld.counts()))
    }

    /// The concealed, melded and visible tiles. None of them is live.
    #[inline(always)]
    pub(super) fn seen(&self) -> Counts {
        self.all_tiles().plus(&self.visible())
    }

    /// The concealed tiles.
    #[inline(always)]
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The number of concealed tiles: at least one.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether it has 3n+2 tiles, as after a draw.
    #[inline(always)]
    pub fn must_discard(&self) -> bool {
        self.len % 3 == 2
    }

    /// The melds that its concealed tiles aim at, beside a pair.
    #[inline(always)]
    pub(super) fn melds_wanted(&self) -> u8 {
        self.len / 3
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut red, mut drawn) = (self.counts, self.red, String::new());
        if let Some(face @ Face { tile, is_red }) = self.drawn {
            rest.0[tile.index()] -= 1;
            red.0
                .get_mut(tile.suit() as usize)
                .into_iter()
                .for_each(|red| *red -= u8::from(is_red));
            drawn = format!("+{face}");
        }
        let rest = rest.to_string();
        let groups = rest.split_inclusive(char::is_alphabetic).map(|group| {
            let suit = Suit::ALL.into_iter().find(|suit| group.ends_with(suit.letter()));
            group.replacen('5', "0", suit.map_or(0, |suit| red.of(suit)).into())
        });
        let melds = self.melds().map(|meld| format!(" {meld}"));
        f.pad(&groups.chain([drawn]).chain(melds).collect::<String>())
    }
}
