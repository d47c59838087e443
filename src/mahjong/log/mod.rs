//! Game logs: Tenhou's mjlog, and mjai.
//!
//! Each format has a reader that turns its text into the same *entries*. A recorder sorts those into
//! games and rounds, and a replay checks each event against the table as it then stands.

mod error;
mod event;
mod mjai;
mod mjlog;
mod notation;
mod recorder;
mod replay;
mod round;
mod side;

pub use error::LogError;
pub use notation::read_rounds;
pub use replay::{Decision, Ending, LoggedWin};
pub use round::Round;

use super::{
    Reader, WinReader,
    notation::{walls_or_hands, win_columns},
};
use crate::bulk::{Input, source::Selector};

impl Reader {
    /// Whether `inputs` start with a [game log](read_rounds) instead of walls or hands. This reads their
    /// first bytes.
    pub fn is_log_input(inputs: &mut [Input<'_>]) -> bool {
        start_with_log(inputs, walls_or_hands)
    }
}

impl WinReader {
    /// Whether `inputs` start with a [game log](read_rounds) instead of won hands. This reads their first
    /// bytes, after which a table has no columns left to [keep](crate::bulk::Cases::keep).
    pub fn is_log_input(inputs: &mut [Input<'_>]) -> bool {
        start_with_log(inputs, win_columns)
    }
}

fn start_with_log(inputs: &mut [Input<'_>], columns: Selector) -> bool {
    /// Fewer bytes than a won hand has, so that one that is typed gets its answer at once.
    const START: usize = 16;
    /// A README or a failed download may come first.
    const FILES: usize = 4;
    let start = |input: &mut Input<'_>| input.peek(START, columns).text;
    let is_log = |start: Vec<u8>| notation::Format::of(&start).is_some();
    if inputs.first().is_none_or(|first| first.regular_files().next().is_none()) {
        return inputs.iter_mut().map(start).find(|start| !start.is_empty()).is_some_and(is_log);
    }
    let starts = inputs.iter().flat_map(Input::regular_files).map(|mut file| start(&mut file));
    starts.filter(|start| !start.is_empty()).take(FILES).any(is_log)
}
