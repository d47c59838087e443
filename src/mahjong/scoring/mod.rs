//! What a win is worth, by Tenhou's rules for four players.
//!
//! A hand's tiles may be split into melds in several ways, and its winning tile may have completed
//! any of several parts. Each choice is a *reading*, and the one that is worth most counts.

mod circumstances;
mod explain;
mod fu;
mod reading;
mod value;
mod yaku;

pub use circumstances::{Circumstances, Flag, Flags, Indicators, RuleSet, WinBy};
pub use value::HandValue;
pub use yaku::{Yaku, YakuSet};

use super::{Hand, Seat, Shanten, Tile, TileError, rules::SuitMeld};
use crate::UnknownName;
use reading::Reading;

/// A complete hand, and how it was won.
///
/// ```
/// use handmill::mahjong::{Circumstances, WinBy, WonHand};
///
/// let how = Circumstances { flags: "riichi".parse()?, ..Circumstances::new(WinBy::Ron) };
/// let value = WonHand::new("234m067p23478s55s+6s".parse()?, how)?.value();
/// assert_eq!(value.yaku.to_string(), "riichi+pinfu+tanyao");
/// assert_eq!((value.han, value.dora, value.fu, value.points), (4, 1, Some(30), 7700));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WonHand {
    hand: Hand,
    winning_tile: Tile,
    how: Circumstances,
}

/// Why a hand can't be scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WinError {
    /// Some tiles can't be read.
    #[error(transparent)]
    Tiles(#[from] TileError),
    /// A wind, a flag or the way of winning can't be read.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// Nothing says whether the win is by ron or by tsumo.
    #[error("say whether the win is `ron` or `tsumo`, with a column `win` or with `--win`")]
    NoWinBy,
    /// The hand has no tile after `+`.
    #[error("write the winning tile after `+`, as in `123m456p789s1122z+2z`")]
    NoWinningTile,
    /// The hand is not four melds and a pair, seven pairs or thirteen orphans.
    #[error("this hand is not complete")]
    NotComplete,
    /// There are more than five indicators of a kind.
    #[error("there are at most five dora indicators, and as many for ura")]
    TooManyIndicators,
    /// A tile comes five times in the hand and the indicators.
    #[error("the hand and the indicators have a fifth copy of a tile")]
    FifthCopy,
    /// Some circumstances can't go together. The text says which.
    #[error("{0}")]
    Conflict(&'static str),
}

impl WonHand {
    /// # Errors
    /// Unless the hand is complete, has its winning tile as the [drawn](Hand::drawn) one, and can have
    /// been won like this.
    #[inline]
    pub fn new(hand: Hand, how: Circumstances) -> Result<Self, WinError> {
        let melds = hand.melds_wanted() + hand.melds().count() as u8;
        if melds != SuitMeld::IN_A_HAND || hand.shanten() != Shanten::WIN {
            return Err(WinError::NotComplete);
        }
        let winning_tile = hand.drawn().ok_or(WinError::NoWinningTile)?;
        if let Some(conflict) = conflict(&hand, &how) {
            return Err(WinError::Conflict(conflict));
        }
        let mut tiles = hand.all_tiles();
        for indicators in [&how.dora_indicators, &how.ura_indicators] {
            indicators
                .tiles()
                .iter()
                .try_for_each(|&tile| tiles.add(tile))
                .or(Err(WinError::FifthCopy))?;
        }
        Ok(Self { hand, winning_tile, how })
    }

    /// The tiles.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// How it was won.
    pub fn circumstances(&self) -> &Circumstances {
        &self.how
    }

    /// The value of the reading with the most points, then the most han, then the most fu.
    #[inline]
    pub fn value(&self) -> HandValue {
        let mut best = HandValue::NOTHING;
        self.each_value(|_, value| best = std::cmp::max_by_key(value, best, HandValue::sort_key));
        best
    }

    #[inline(always)]
    fn each_value(&self, mut visit: impl FnMut(&Reading<'_>, HandValue)) {
        let dora = self.dora();
        Reading::each(
            &self.hand,
            self.winning_tile,
            &self.how,
            #[inline(always)]
            |reading| {
                visit(reading, HandValue::of(reading, dora));
            },
        );
    }

    #[inline(always)]
    fn dora(&self) -> u8 {
        let (tiles, how) = (self.hand.all_tiles(), &self.how);
        let ura = if how.flags.has_riichi() { how.ura_indicators.dora_in(&tiles) } else { 0 };
        self.hand.red_fives() + how.dora_indicators.dora_in(&tiles) + ura
    }
}

/// The first thing that rules out a win of `hand` in these circumstances.
#[inline(always)]
fn conflict(hand: &Hand, how: &Circumstances) -> Option<&'static str> {
    let (has, riichi, tsumo) =
        (|flag| how.flags.contains(flag), how.flags.has_riichi(), how.by == WinBy::Tsumo);
    let (rinshan, chankan, first_turn) =
        (has(Flag::Rinshan), has(Flag::Chankan), has(Flag::FirstTurn));
    if riichi && hand.melds().any(|meld| meld.is_open()) {
        Some("riichi can't go with an open meld")
    } else if has(Flag::Ippatsu) & !riichi {
        Some("ippatsu needs riichi")
    } else if rinshan && !tsumo {
        Some("rinshan is a win by tsumo, not by ron")
    } else if rinshan && !hand.melds().any(|meld| meld.is_kan()) {
        Some("rinshan needs a kan in the hand")
    } else if rinshan && has(Flag::Ippatsu) {
        Some("rinshan can't go with ippatsu, which the kan has ended")
    } else if chankan && tsumo {
        Some("chankan is a win by ron, not by tsumo")
    } else if has(Flag::LastTile) && (rinshan || chankan) {
        Some("last-tile can't go with rinshan or chankan")
    } else if first_turn && (how.flags != Flag::FirstTurn.into() || hand.melds().next().is_some()) {
        Some("first-turn can't go with a meld or another flag")
    } else if first_turn && !tsumo && how.seat == Seat::East {
        Some("East can't win by ron before her first discard")
    } else {
        None
    }
}
