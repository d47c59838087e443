//! Cases in the rows of a table: strings in memory, Arrow and Parquet.
//!
//! A table is turned into text, a line for each row, and read like any other. So it gets the same
//! columns, spellings and fast paths as a sheet. The difference is that it has no titles, comments
//! or blank lines: every row is a case or an error.

use std::borrow::Cow;

use super::text;
use crate::bulk::Kind;

/// What the lines of a table are.
#[derive(Clone)]
pub(super) enum Table {
    /// A case each.
    Column,
    /// Cells between tabs, quoted as in CSV: first those to keep, and then these.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    Sheet { kept: Vec<Kind>, names: Vec<String> },
}

/// The line of a cell without a case. This byte is not UTF-8, so no cell has it.
pub(super) const EMPTY_LINE: &[u8] = b"\xff";

/// What stands for CR and LF in a cell that is kept.
const LINE_BREAKS: [(u8, u8); 2] = [(b'\r', 0xfe), (b'\n', 0xff)];

/// Makes one line of a [column](Table::Column) from what `lines` has from `start` on.
#[inline]
pub(super) fn end_line(lines: &mut Vec<u8>, start: usize) {
    let cell = &mut lines[start..];
    if cell.iter().fold(false, |any, &byte| any | text::is_line_end(byte)) {
        cell.iter_mut().filter(|byte| text::is_line_end(**byte)).for_each(|byte| *byte = b' ');
    }
    if !text::holds_data(cell) {
        lines.splice(start.., EMPTY_LINE.iter().copied());
    }
    lines.push(b'\n');
}

/// Makes one cell of a [sheet](Table::Sheet) from what `lines` has from `start` on.
#[cfg(feature = "parquet")]
#[inline]
pub(super) fn end_cell(lines: &mut Vec<u8>, start: usize, is_kept: bool) {
    let cell = &lines[start..];
    let is_special = |byte: u8| matches!(byte, b'\t' | b'\r' | b'\n' | b'"' | 0xef);
    if !cell.is_empty() && !cell.iter().fold(false, |any, &byte| any | is_special(byte)) {
        return;
    }
    let cell = lines.split_off(start);
    lines.push(b'"');
    for byte in cell {
        match LINE_BREAKS.iter().find(|(line_break, _)| *line_break == byte) {
            Some(&(_, stand_in)) => lines.push(if is_kept { stand_in } else { b' ' }),
            None => lines.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 })),
        }
    }
    lines.push(b'"');
}

/// A kept cell as the table had it.
pub(super) fn restored(mut cell: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    for (line_break, stand_in) in LINE_BREAKS {
        if cell.contains(&stand_in) {
            let stand_ins = cell.to_mut().iter_mut().filter(|byte| **byte == stand_in);
            stand_ins.for_each(|byte| *byte = line_break);
        }
    }
    cell
}
