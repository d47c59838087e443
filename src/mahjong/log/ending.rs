use std::fmt;

use crate::mahjong::WonHand;

/// How a round ends. It prints as `double-ron` or `four-winds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A win on the winner's own draw.
    Tsumo,
    /// A win on another's tile.
    Ron,
    /// Two wins on one tile.
    DoubleRon,
    /// Three players could win on one tile, whether or not the rules let them.
    TripleRon,
    /// The wall has run out.
    Exhaustive,
    /// The wall has run out, and a player has discarded only terminals and honors, none of which
    /// was called.
    NagashiMangan,
    /// A player gave up a first hand with nine different terminals and honors.
    NineTerminals,
    /// The first four discards were the same wind.
    FourWinds,
    /// All four players declared riichi.
    FourRiichi,
    /// Four kans were made, not all by one player.
    FourKans,
    /// The log ends the round, or the game, for no reason that its events show.
    Aborted,
}

impl Ending {
    /// Every ending.
    pub const ALL: &[Self] = {
        use Ending::*;
        &[
            Tsumo,
            Ron,
            DoubleRon,
            TripleRon,
            Exhaustive,
            NagashiMangan,
            NineTerminals,
            FourWinds,
            FourRiichi,
            FourKans,
            Aborted,
        ]
    };
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tsumo => "tsumo",
            Self::Ron => "ron",
            Self::DoubleRon => "double-ron",
            Self::TripleRon => "triple-ron",
            Self::Exhaustive => "exhaustive",
            Self::NagashiMangan => "nagashi-mangan",
            Self::NineTerminals => "nine-terminals",
            Self::FourWinds => "four-winds",
            Self::FourRiichi => "four-riichi",
            Self::FourKans => "four-kans",
            Self::Aborted => "aborted",
        })
    }
}

/// A win in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoggedWin {
    /// The hand as rebuilt from the events. The score recorded in the log is ignored.
    pub won: WonHand,
    /// The winner's turn, from 1: her number of discards plus one.
    pub turn: u8,
}
