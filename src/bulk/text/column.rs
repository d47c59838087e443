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
        let separator = *header.iter().find(|byte| b",;\t".contains(byte))?;
        let names: Vec<_> = header
            .split(|&byte| byte == separator)
            .map(|cell| String::from_utf8_lossy(cell).trim_matches([' ', '"']).to_lowercase())
            .collect();
        let index = names.iter().position(|cell| cell == name)?;
        (names.iter().filter(|cell| !cell.is_empty()).count() > 1)
            .then_some(Self { index, separator })
    }

    /// Where the column's cell is in `line`; at the end if the line is too short.
    pub(super) fn cell(self, line: &[u8]) -> Range<usize> {
        let (mut start, mut index, mut is_quoted) = (0, 0, false);
        for (at, &byte) in line.iter().enumerate() {
            is_quoted ^= byte == b'"';
            if byte == self.separator && !is_quoted {
                if index == self.index {
                    return start..at;
                }
                (start, index) = (at + 1, index + 1);
            }
        }
        if index == self.index { start..line.len() } else { line.len()..line.len() }
    }
}
