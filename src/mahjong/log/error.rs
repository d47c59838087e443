use crate::mahjong::{Seat, WinError};

/// What can be wrong with a game log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// The text is in neither format.
    #[error("this is not a game log; expected Tenhou's mjlog XML or mjai events")]
    NotALog,
    /// The log is of a three-player game.
    #[error("this is a three-player game, and only four-player logs are read")]
    ThreePlayers,
    /// The log has only what one player saw.
    #[error("this log has hidden hands; it takes the full log, with every player's tiles")]
    HiddenHands,
    /// The log is in the format of Tenhou's web viewer.
    #[error(
        "this is tenhou.net/6 JSON, which is not read; give the game's mjlog, or convert it to mjai"
    )]
    TenhouJson,
    /// A round or a game has no end.
    #[error("the log is cut off: a {0} has not ended here")]
    CutOff(&'static str),
    /// A tag or an event can't be read. The text says why.
    #[error("{0}")]
    Malformed(String),
    /// An event belongs to no round.
    #[error("this comes before a round has started, or after it has ended")]
    NoRound,
    /// This seat does something that it is not her turn to do.
    #[error("{0} can't do this now")]
    OutOfTurn(Seat),
    /// This seat gives up a tile that she does not have, named by the string.
    #[error("{0} does not hold {1}")]
    NotHeld(Seat, String),
    /// Something else can't happen. The text says why.
    #[error("{0}")]
    Impossible(&'static str),
    /// The hand of this seat can't be scored.
    #[error("{0} can't win here: {1}")]
    InvalidWin(Seat, WinError),
}

impl LogError {
    pub(super) fn malformed(why: impl ToString) -> Self {
        Self::Malformed(crate::Printable(&why.to_string()).to_string().chars().take(200).collect())
    }

    /// Whether it rules out a whole game, and not just a round.
    pub(super) fn is_refusal(&self) -> bool {
        matches!(self, Self::ThreePlayers | Self::HiddenHands | Self::TenhouJson)
    }
}
