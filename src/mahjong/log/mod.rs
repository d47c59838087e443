//! Game logs: Tenhou's mjlog, and mjai.
//!
//! Each format has a reader that turns its text into the same *entries*. A recorder sorts those into
//! games and rounds, and a replay checks each event against the table as it then stands.

mod decision;
mod detect;
mod ending;
mod error;
mod event;
mod mjai;
mod mjlog;
mod notation;
mod recorder;
mod replay;
mod round;
mod seat_state;

pub use decision::Decision;
pub use ending::{Ending, LoggedWin};
pub use error::LogError;
pub use notation::read_rounds;
pub use round::Round;
