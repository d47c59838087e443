//! Tells game logs from the other inputs that a command accepts.

use super::notation::LogFormat;
use crate::{
    bulk::{Input, source::ColumnSelector},
    mahjong::{
        Reader, WinReader,
        notation::{wall_or_hand_columns, win_columns},
    },
};

impl Reader {
    /// Whether `inputs` are [game logs](super::read_rounds) instead of walls or hands. For regular
    /// files, one of the first four that are not empty must be a log; for other inputs, the first
    /// that is not empty. This reads their first bytes.
    pub fn is_log_input(inputs: &mut [Input<'_>]) -> bool {
        is_log_input(inputs, wall_or_hand_columns)
    }
}

impl WinReader {
    /// Like [`Reader::is_log_input`], for inputs that otherwise hold won hands. This reads their
    /// first bytes, after which a table has no columns left to [keep](crate::bulk::Cases::keep).
    pub fn is_log_input(inputs: &mut [Input<'_>]) -> bool {
        is_log_input(inputs, win_columns)
    }
}

fn is_log_input(inputs: &mut [Input<'_>], columns: ColumnSelector) -> bool {
    /// Shorter than any won hand, so that peeking does not block on a hand typed at a terminal.
    const PEEK_LEN: usize = 16;
    /// A README or a failed download may come first.
    const FILES_TO_PEEK: usize = 4;
    let start = |input: &mut Input<'_>| input.peek(PEEK_LEN, columns).text;
    let is_log = |start: Vec<u8>| LogFormat::detect(&start).is_some();
    if inputs.first().is_none_or(|first| first.regular_files().next().is_none()) {
        return inputs.iter_mut().map(start).find(|start| !start.is_empty()).is_some_and(is_log);
    }
    let starts = inputs.iter().flat_map(Input::regular_files).map(|mut file| start(&mut file));
    starts.filter(|start| !start.is_empty()).take(FILES_TO_PEEK).any(is_log)
}
