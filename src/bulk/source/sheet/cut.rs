//! Finds where a chunk of a sheet may end. That is serial work, so it splits only the last few rows
//! when it can be sure where those start, and which header they stand under.

use fearless_simd::{prelude::*, u8x64};

use super::{Columns, Role, RowKind, Sheet, Splitter, Top};
use crate::{
    SimdLevel,
    bulk::source::{InputSyntax, records::TAIL, text},
    simd::dispatch,
};

impl<G: InputSyntax> Sheet<G> {
    /// The last offset in `text`, which is whole lines, that splits no row and no group. Advances
    /// `self` to the header in force there.
    pub(super) fn last_row_boundary(&mut self, text: &[u8]) -> usize {
        let mut boundary = self.boundary_near_end(text).unwrap_or(0);
        let (mut splitter, mut group) =
            (Splitter::new(text, self.layout.header.separator), Default::default());
        let (mut start, mut is_open) = (boundary, false);
        loop {
            let row = splitter.row(start);
            let Some(next) = row.next else { return boundary };
            let role = match self.kind(&row) {
                Ok(RowKind::Skipped) if is_open => Role::Joins,
                Ok(RowKind::Data)
                    if !row
                        .overflows(self.layout.columns.field(&row), self.layout.header.width()) =>
                {
                    self.layout.columns.skim(&self.game, &row, &mut group)
                }
                Ok(RowKind::Header(sheet)) => {
                    (splitter, *self) = (Splitter::new(text, sheet.layout.header.separator), sheet);
                    Role::Alone
                }
                _ => Role::Alone,
            };
            match role {
                Role::Alone => (boundary, is_open, group) = (next, false, Default::default()),
                Role::Opens => (boundary, is_open) = (start, true),
                Role::Joins => {}
            }
            start = next;
        }
    }

    fn boundary_near_end(&self, text: &[u8]) -> Option<usize> {
        let mut start = text::line_start(text, text.len().checked_sub(TAIL)?);
        start += usize::from(text[start] == b'\n');
        let (early, separator) = (&text[..start], self.layout.header.separator);
        let is_other_header = |line: &[u8]| {
            let line = line.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(line);
            matches!(&self.layout.top, Top::Line(header) if header != line)
                && may_be_header(line)
                && matches!(Self::under_header(&self.game, line), Ok(Some(_)))
        };
        // A header with a line break in it starts with a line that has an open quote.
        let is_suspect = |line: &[u8]| is_other_header(line) || line.contains(&b'"');
        if any_line_without_digits(early, is_suspect) {
            return None;
        }
        let mut starts = text::lines(&text[start..]).map(|line| start + line.start).take(8);
        start = starts.find(|&start| is_outside_quotes(&text[..start], separator))?;

        // A row that does not join the row before it joins no group that ends with that row.
        let (mut splitter, mut group) = (Splitter::new(text, separator), None);
        loop {
            let row = splitter.row(start);
            let columns = &self.layout.columns;
            match self.kind(&row).ok()? {
                RowKind::Header(_) => return None,
                RowKind::Skipped => {}
                RowKind::Data => {
                    if group.take().is_some_and(|mut group| {
                        columns.skim(&self.game, &row, &mut group) != Role::Joins
                    }) {
                        return Some(start);
                    }
                    columns.skim(&self.game, &row, group.insert(Default::default()));
                }
            }
            start = row.next?;
        }
    }
}

/// Rows of data nearly always have a digit. So do the names of numbered columns, which is why a
/// later header can't have them.
#[inline(always)]
pub(super) fn may_be_header(line: &[u8]) -> bool {
    !line.iter().any(u8::is_ascii_digit) && line.iter().any(|&byte| byte > b'@')
}

/// Whether a line that has no digit passes `test`.
fn any_line_without_digits(text: &[u8], mut test: impl FnMut(&[u8]) -> bool) -> bool {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last = [b'\n'; 64];
    last[..rest.len()].copy_from_slice(rest);
    dispatch!(SimdLevel::default(), simd => {
        // A one that is added at the start of a line carries up to its first digit, or to its end.
        let (mut carry, mut after_end) = (false, 1);
        for (index, block) in blocks.iter().chain([&last]).enumerate() {
            let bytes = u8x64::load_array_ref(simd, block);
            let ends = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
            let others = !(ends | (bytes - b'0').simd_le(9).to_bitmask());
            let sum;
            (sum, carry) = others.carrying_add((ends << 1 | after_end) & others, carry);
            after_end = ends >> 63;
            for end in crate::bits::bits(sum & ends).map(|bit| 64 * index + bit) {
                if test(&text[text::line_start(text, end)..end]) {
                    return true;
                }
            }
        }
        false
    })
}

/// Whether `text`, which starts outside quotes, certainly ends outside them.
fn is_outside_quotes(mut text: &[u8], separator: u8) -> bool {
    while let Some(last) = memchr::memrchr(b'"', text) {
        let quotes = text[..=last].iter().rev().take_while(|&&byte| byte == b'"').count();
        text = &text[..last + 1 - quotes];
        // Two quotes change nothing. One within a cell closes it, or else is only a character.
        if quotes % 2 == 1 {
            let starts_cell = |&byte: &u8| byte == separator || text::is_line_end(byte);
            return !text.last().is_none_or(starts_cell) && !text.ends_with(text::BYTE_ORDER_MARK);
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn finds_the_lines_that_a_loop_finds(text in "([ab]{0,90}7?[\r\n]{1,2}){0,12}") {
            let mut found = Vec::new();
            any_line_without_digits(text.as_bytes(), |line| {
                found.push(line.to_vec());
                false
            });
            let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty() && !line.contains('7'));
            prop_assert_eq!(found, lines.map(Vec::from).collect::<Vec<_>>());
        }

        #[test]
        fn a_line_that_is_surely_outside_quotes_starts_a_row(text in "[a,\"\n]{0,30}\n") {
            let (mut splitter, mut next) = (Splitter::new(text.as_bytes(), b','), Some(0));
            while let Some(start) = next.filter(|&start| start < text.len()) {
                next = splitter.row(start).next;
            }
            prop_assert!(next.is_some() || !is_outside_quotes(text.as_bytes(), b','));
        }
    }
}
