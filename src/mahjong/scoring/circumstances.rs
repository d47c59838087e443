//! All that scoring needs to know, apart from the hand.

use std::{fmt, str::FromStr};

use crate::{
    NonExhaustive, UnknownName,
    mahjong::{Counts, Seat, Tile},
    symbols::is_short_word,
};

/// How a hand was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circumstances {
    /// Where the winning tile came from.
    pub by: WinBy,
    /// The winner's seat. East is the dealer.
    pub seat: Seat,
    /// The wind of the round.
    pub round: Seat,
    /// What else was special about the win.
    pub flags: Flags,
    /// The dora indicators. The tile after each is a dora.
    pub dora_indicators: Indicators,
    /// The ura dora indicators. They count only after riichi.
    pub ura_indicators: Indicators,
    /// The rules in force.
    pub rules: RuleSet,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Circumstances {
    /// South's win in the East round, with no flags and no indicators.
    pub fn new(by: WinBy) -> Self {
        let (flags, dora_indicators, ura_indicators, rules, _non_exhaustive) = Default::default();
        Self {
            by,
            seat: Seat::South,
            round: Seat::East,
            flags,
            dora_indicators,
            ura_indicators,
            rules,
            _non_exhaustive,
        }
    }
}

/// The rules in which Tenhou's tables differ. Red fives need none, as they count wherever they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSet {
    /// Whether tanyao counts in an open hand, as it does by default.
    pub open_tanyao: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for RuleSet {
    fn default() -> Self {
        Self { open_tanyao: true, _non_exhaustive: NonExhaustive::default() }
    }
}

/// Where the winning tile came from. It prints and parses as `ron` or `tsumo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WinBy {
    /// Another player.
    Ron,
    /// The winner's own draw.
    Tsumo,
}

impl WinBy {
    const NAMES: [&str; 2] = ["ron", "tsumo"];

    #[inline]
    pub(in crate::mahjong) fn named(name: &[u8]) -> Result<Self, UnknownName> {
        let by = if name.len() == "ron".len() { Self::Ron } else { Self::Tsumo };
        let is_spelt = is_short_word(name, Self::NAMES[by as usize]);
        if is_spelt { Ok(by) } else { Err(UnknownName("a win is `ron` or `tsumo`")) }
    }
}

impl FromStr for WinBy {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::named(text.trim().as_bytes())
    }
}

impl fmt::Display for WinBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// Something about a win that its tiles don't show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    /// The winner had declared a ready hand.
    Riichi,
    /// The winner declared riichi on her first turn, before any call.
    DoubleRiichi,
    /// Within one go-around of riichi, and before any call.
    Ippatsu,
    /// On the replacement tile after a kan.
    Rinshan,
    /// On a tile that another player adds to a triplet.
    Chankan,
    /// On the last draw, or the last discard.
    LastTile,
    /// Before the winner's first discard, and before any call.
    FirstTurn,
}

impl Flag {
    const ALL: [(Self, &str); 7] = [
        (Self::Riichi, "riichi"),
        (Self::DoubleRiichi, "double-riichi"),
        (Self::Ippatsu, "ippatsu"),
        (Self::Rinshan, "rinshan"),
        (Self::Chankan, "chankan"),
        (Self::LastTile, "last-tile"),
        (Self::FirstTurn, "first-turn"),
    ];
}

/// A set of flags. It prints and parses as `riichi+ippatsu`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

impl Flags {
    /// Whether the set has `flag`.
    pub const fn contains(self, flag: Flag) -> bool {
        self.0 >> flag as u8 & 1 == 1
    }

    /// The flags in the set.
    pub fn iter(self) -> impl Iterator<Item = Flag> {
        Flag::ALL.into_iter().map(|(flag, _)| flag).filter(move |&flag| self.contains(flag))
    }

    /// Whether the set has riichi or double riichi.
    pub(super) const fn has_riichi(self) -> bool {
        self.contains(Flag::Riichi) | self.contains(Flag::DoubleRiichi)
    }

    /// Parses a list of flags. Letter case is ignored, and `_` may stand for `-`.
    #[inline]
    pub(in crate::mahjong) fn named(names: &[u8]) -> Result<Self, UnknownName> {
        const UNKNOWN: UnknownName = UnknownName(
            "the flags are riichi, double-riichi, ippatsu, rinshan, chankan, last-tile and first-turn, joined by `+`",
        );
        let flag = |name: &[u8]| {
            let plain = |&byte: &u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
            let is_named = |(_, known): &&(_, &str)| {
                known.len() == name.len() && name.iter().map(plain).eq(known.bytes())
            };
            Flag::ALL.iter().find(is_named).map(|&(flag, _)| flag).ok_or(UNKNOWN)
        };
        match names {
            b"riichi" => Ok(Flag::Riichi.into()),
            _ => names
                .split(|byte| matches!(byte, b'+' | b',' | b' '))
                .filter(|name| !name.is_empty())
                .map(flag)
                .collect(),
        }
    }
}

impl From<Flag> for Flags {
    fn from(flag: Flag) -> Self {
        Self(1 << flag as u8)
    }
}

impl FromIterator<Flag> for Flags {
    fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
        Self(flags.into_iter().fold(0, |bits, flag| bits | Self::from(flag).0))
    }
}

impl FromStr for Flags {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::named(text.as_bytes())
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.iter().map(|flag| Flag::ALL[flag as usize].1)).join("+"))
    }
}

/// Up to five dora indicators. They parse from any notation for tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Indicators {
    tiles: [Tile; 5],
    len: u8,
}

impl Default for Indicators {
    fn default() -> Self {
        Self { tiles: [Tile::ALL[0]; _], len: 0 }
    }
}

impl Indicators {
    /// Returns these indicators with `tile` added, or `None` if there are five already.
    #[inline(always)]
    pub fn with(mut self, tile: Tile) -> Option<Self> {
        *self.tiles.get_mut(usize::from(self.len))? = tile;
        self.len += 1;
        Some(self)
    }

    /// The indicators, in the order in which they were added.
    #[inline(always)]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.len.into()]
    }

    /// The number of dora in `tiles`.
    #[inline(always)]
    pub(super) fn dora_in(&self, tiles: &Counts) -> u8 {
        self.tiles().iter().map(|indicator| tiles[indicator.dora()]).sum()
    }
}
