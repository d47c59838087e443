//! Splits text into rows and cells. `csv-core` defines the result; a fast path takes the rows in
//! which quotes do no more than wrap whole cells.

use std::{cell::RefCell, collections::BTreeMap, ops::Range};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::row::SheetRow;
use crate::{
    bulk::source::text::{self, BYTE_ORDER_MARK},
    simd::{Marks, Positions},
};

pub(in crate::bulk::source) struct Splitter<'t> {
    text: &'t [u8],
    marks: Positions<'t, Punctuation>,
    separator: u8,
    cells: Vec<Range<usize>>,
}

thread_local! {
    /// One for each separator, as making a reader takes far longer than reading a row.
    static READERS: RefCell<BTreeMap<u8, Reader>> = RefCell::default();
}

#[derive(Clone, Copy)]
struct Punctuation(u8);

impl Marks for Punctuation {
    #[inline(always)]
    fn wanted<S: Simd>(self, bytes: u8x64<S>, _: u8x64<S>) -> mask8x64<S> {
        bytes.simd_eq(self.0) | bytes.simd_eq(b'"') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')
    }
}

impl<'t> Splitter<'t> {
    pub(in crate::bulk::source) fn new(text: &'t [u8], separator: u8) -> Self {
        let marks = Positions::new(Punctuation(separator), text);
        Self { text, marks, separator, cells: Vec::new() }
    }

    /// The row that starts at `start`. Where spaces separate, a run of them counts as one.
    #[inline(always)]
    pub(in crate::bulk::source) fn row(&mut self, mut start: usize) -> SheetRow<'_> {
        let text = self.text;
        while text[start..].starts_with(BYTE_ORDER_MARK) {
            start += BYTE_ORDER_MARK.len();
        }
        let plain_end = self.split_plain(start);
        let end = plain_end.unwrap_or_else(|| self.split_any(start));
        if self.separator == b' ' {
            self.cells.retain(|cell| !cell.is_empty());
        }
        let next = match text[end..] {
            [b'\r', b'\n', ..] => Some(end + 2),
            [_, ..] => Some(end + 1),
            [] => None,
        };
        let spans_lines = plain_end.is_none() && text::line_end(text, start) < end;
        SheetRow { text, span: start..end, next, cells: &self.cells, spans_lines }
    }

    /// The fast path. Returns where the row ends.
    #[inline(always)]
    fn split_plain(&mut self, start: usize) -> Option<usize> {
        self.cells.clear();
        let (text, marks) = (self.text, &mut self.marks);
        marks.seek(start);
        let mut cell = start;
        loop {
            let mut end = marks.next()?;
            if text[end] == b'"' {
                let close = marks.find(|&at| text[at] != self.separator)?;
                let after = marks.next()?;
                if end != cell || text[close] != b'"' || after != close + 1 || text[after] == b'"' {
                    return None;
                }
                end = after;
            }
            self.cells.push(cell..end);
            if text[end] != self.separator {
                return Some(end);
            }
            cell = end + 1;
        }
    }

    #[cold]
    fn split_any(&mut self, start: usize) -> usize {
        READERS.with_borrow_mut(|readers| {
            let new = || ReaderBuilder::new().delimiter(self.separator).build();
            self.split_with(readers.entry(self.separator).or_insert_with(new), start)
        })
    }

    fn split_with(&mut self, csv: &mut Reader, start: usize) -> usize {
        let text = self.text;
        csv.reset();
        self.cells.clear();
        let (mut cell, mut at) = (start, start);
        while at < text.len() {
            let (result, read, _) = csv.read_field(&text[at..], &mut [0; 256]);
            at += read;
            if let ReadFieldResult::Field { record_end } = result {
                self.cells.push(cell..at - 1);
                if record_end {
                    return at - 1;
                }
                cell = at;
            }
        }
        self.cells.push(cell..at);
        at
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn the_fast_path_takes_rows_unless_a_quote_is_within_a_cell() {
        let end = |row: &str| Splitter::new(row.as_bytes(), b';').split_plain(0);
        let rows = ["a;;b\n", "\"a;b\";c\r\n", "a\"b\n", "\"a\"\"b\"\n"];
        assert_eq!(rows.map(end), [Some(4), Some(7), None, None]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn rows_are_those_of_the_csv_crate(text in "(a|b{1,70}|;|;|\"|\"c;\"|\n|\r\n|\r){0,40}") {
            let mut csv = csv::ReaderBuilder::new();
            let csv = csv.has_headers(false).flexible(true).delimiter(b';').from_reader(text.as_bytes());
            let expected: Vec<Vec<Vec<u8>>> =
                csv.into_byte_records().map(|row| row.unwrap().iter().map(Vec::from).collect()).collect();

            let (mut splitter, mut next, mut rows) = (Splitter::new(text.as_bytes(), b';'), Some(0), Vec::new());
            while let Some(start) = next {
                let row = splitter.row(start);
                if !row.span.is_empty() {
                    rows.push(Vec::from_iter((0..row.width()).map(|cell| row.unquoted(cell).into_owned())));
                }
                next = row.next;
            }
            prop_assert_eq!(rows, expected);
        }
    }
}
