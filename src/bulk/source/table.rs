//! Cases in the rows of a table: strings in memory, Arrow and Parquet.
//!
//! A table is turned into text, a line for each row, and read like any other. So it gets the same
//! columns, spellings and fast paths as a sheet. The difference is that it has no titles, comments
//! or blank lines: every row is a case or an error.

use std::borrow::Cow;

use super::text;
use crate::bulk::ColumnType;

/// How a table's rows were turned into lines of text.
#[derive(Clone)]
pub(super) enum TableLayout {
    /// Each line is one case.
    SingleColumn,
    /// Cells between tabs, quoted as in CSV: first the `kept` columns, and then those in `names`.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    Sheet { kept: Vec<ColumnType>, names: Vec<String> },
}

/// The line of a cell without a case. This byte is not UTF-8, so no cell has it.
pub(super) const EMPTY_LINE: &[u8] = b"\xff";

/// Ends a cell. This byte never occurs in UTF-8 either.
const CASE_END: u8 = 0xfe;

/// The bytes that replace CR and LF in a kept cell.
const LINE_BREAKS: [(u8, u8); 2] = [(b'\r', 0xfe), (b'\n', 0xff)];

/// Ends the cell `cells[start..]` of a [single column](TableLayout::SingleColumn).
#[inline(always)]
pub(super) fn end_case(cells: &mut Vec<u8>, start: usize) {
    let is_word = cells.get(start).is_some_and(u8::is_ascii_alphanumeric);
    if !is_word && !text::holds_data(&cells[start..]) {
        cells.splice(start.., EMPTY_LINE.iter().copied());
    }
    cells.push(CASE_END);
}

/// Turns the cells that [`end_case`] has ended into lines. One pass over all is far quicker than
/// one over each.
pub(super) fn into_lines(cells: &mut [u8]) {
    for byte in cells {
        let kept = if text::is_line_end(*byte) { b' ' } else { *byte };
        *byte = if *byte == CASE_END { b'\n' } else { kept };
    }
}

/// Quotes `lines[start..]` as a cell of a [sheet](TableLayout::Sheet), if it needs quotes.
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

/// Restores the line breaks in a kept cell.
pub(super) fn restored(mut cell: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    for (line_break, stand_in) in LINE_BREAKS {
        if cell.contains(&stand_in) {
            let stand_ins = cell.to_mut().iter_mut().filter(|byte| **byte == stand_in);
            stand_ins.for_each(|byte| *byte = line_break);
        }
    }
    cell
}
