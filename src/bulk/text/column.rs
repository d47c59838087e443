//! Files with a header, such as our own CSV, whose cases are in one column.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Column {
    index: usize,
    separator: u8,
}

impl Column {
    /// The column with this name, if `header` has it among others.
    pub(super) fn named(name: &str, header: &[u8]) -> Option<Self> {
        let (_, separator) = unquoted(header).find(|(_, byte)| b",;\t".contains(byte))?;
        let names: Vec<_> = cells(header, separator)
            .map(|cell| {
                String::from_utf8_lossy(&header[cell]).trim_matches([' ', '"']).to_lowercase()
            })
            .collect();
        let index = names.iter().position(|cell| cell == name)?;
        (names.iter().filter(|cell| !cell.is_empty()).count() > 1)
            .then_some(Self { index, separator })
    }

    /// Where the column's cell is in `line`; at the end if the line is too short.
    pub(super) fn cell(self, line: &[u8]) -> Range<usize> {
        cells(line, self.separator).nth(self.index).unwrap_or(line.len()..line.len())
    }
}

fn cells(line: &[u8], separator: u8) -> impl Iterator<Item = Range<usize>> {
    let ends = unquoted(line).filter(move |&(_, byte)| byte == separator).map(|(at, _)| at);
    ends.chain([line.len()]).scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
}

/// The bytes outside quotes, with their places.
fn unquoted(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut is_quoted = false;
    line.iter().copied().enumerate().filter(move |&(_, byte)| {
        is_quoted ^= byte == b'"';
        !is_quoted
    })
}
