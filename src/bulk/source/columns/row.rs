use std::{borrow::Cow, cell::RefCell, ops::Range};

use csv_core::{Reader, ReaderBuilder};

use crate::bulk::{Spanned, source::text};

/// One of a header's columns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SheetColumn {
    pub index: usize,
    /// The next column that has a name.
    pub(in crate::bulk::source) next_named: Option<usize>,
    pub(in crate::bulk::source) is_last: bool,
}

/// Where a row has a hand, a deal or a wall.
#[derive(Clone, PartialEq)]
pub(crate) enum CaseField {
    One(SheetColumn),
    /// A column for each suit, card or tile, and what to put between their cells.
    Joined {
        indices: Vec<usize>,
        between: u8,
    },
}

/// A row of a sheet. Its spans are in the text that it was split from.
#[derive(Clone)]
pub(crate) struct SheetRow<'r> {
    pub text: &'r [u8],
    /// Without the line ending.
    pub span: Range<usize>,
    /// Where the next row starts, if this one has ended.
    pub(in crate::bulk::source) next: Option<usize>,
    /// With their quotes.
    pub(in crate::bulk::source) cells: &'r [Range<usize>],
    /// Whether a quoted cell holds a line break.
    pub(in crate::bulk::source) spans_lines: bool,
}

/// No full hand of either game has fewer bytes.
pub(in crate::bulk::source) const SHORTEST_HAND: usize = 14;

impl<'r> SheetRow<'r> {
    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(in crate::bulk::source) fn bytes(&self) -> &'r [u8] {
        &self.text[self.span.clone()]
    }

    /// Where a cell is, without the quotes and spaces around it. A short row has empty cells.
    #[inline(always)]
    pub(crate) fn cell(&self, index: usize) -> Range<usize> {
        let is_padding = |at: usize| matches!(self.text[at], b'"' | b' ' | b'\t' | b'\r' | b'\n');
        let mut cell = self.cells.get(index).cloned().unwrap_or(self.span.end..self.span.end);
        while !cell.is_empty() && is_padding(cell.start) {
            cell.start += 1;
        }
        while !cell.is_empty() && is_padding(cell.end - 1) {
            cell.end -= 1;
        }
        cell
    }

    /// A cell with any quotes and spaces.
    #[inline(always)]
    pub(crate) fn raw_cell(&self, index: usize) -> &'r [u8] {
        self.cells.get(index).map_or(&[], |cell| &self.text[cell.clone()])
    }

    /// The contents of a cell.
    #[inline(always)]
    pub(crate) fn unquoted(&self, index: usize) -> Cow<'r, [u8]> {
        match self.raw_cell(index) {
            quoted @ [b'"', ..] => unquote(quoted),
            plain => Cow::Borrowed(plain),
        }
    }

    /// Where a column has its cards or tiles. A cell that is too short for a hand goes on in the
    /// unnamed columns after it, and the header's last column takes the rest of the row.
    #[inline(always)]
    pub(crate) fn spread(&self, column: SheetColumn) -> Range<usize> {
        let first = self.cell(column.index);
        let end = column.next_named.map_or(self.width(), |next| next.min(self.width()));
        if end <= column.index + 1 || first.len() >= SHORTEST_HAND && !column.is_last {
            return first;
        }
        let last =
            (column.index + 1..end).map(|index| self.cell(index)).rfind(|cell| !cell.is_empty());
        // A void in the first or the last suit is an empty cell.
        match (last, end - column.index) {
            (Some(_), 4) => self.cells[column.index].start..self.cells[end - 1].end,
            (last, _) => first.start..last.map_or(first.end, |last| last.end),
        }
    }

    /// Appends a field as one line of text.
    #[inline(always)]
    pub(in crate::bulk::source) fn append(&self, field: &CaseField, line: &mut Vec<u8>) {
        match field {
            CaseField::One(column) => line.extend_from_slice(&self.text[self.spread(*column)]),
            CaseField::Joined { indices, between } => {
                for &index in indices {
                    line.extend(self.text[self.cell(index)].iter().filter(|&&byte| byte != b' '));
                    line.push(*between);
                }
                line.pop();
            }
        }
    }

    /// A field as one line of text.
    #[inline(always)]
    pub(crate) fn line(&self, field: &CaseField) -> Cow<'r, [u8]> {
        if let CaseField::One(column) = field {
            return Cow::Borrowed(&self.text[self.spread(*column)]);
        }
        let mut line = Vec::new();
        self.append(field, &mut line);
        Cow::Owned(line)
    }

    /// Moves an error from a field's [line](Self::line) to the sheet's text.
    pub(crate) fn locate<E>(&self, field: &CaseField, error: Spanned<E>) -> Spanned<E> {
        match field {
            CaseField::One(column) => error.shifted(self.spread(*column).start),
            CaseField::Joined { indices, between } => {
                let line = self.line(field);
                let ends = |bytes: &[u8]| bytes.iter().filter(|&byte| byte == between).count();
                let cell = indices
                    .get(ends(&line[..error.span.start]))
                    .filter(|_| ends(&line[error.span]) == 0);
                Spanned::new(cell.map_or(self.span.clone(), |&index| self.cell(index)), error.cause)
            }
        }
    }

    /// Whether a field has nothing to read.
    #[inline(always)]
    pub(crate) fn is_empty(&self, field: &CaseField) -> bool {
        let is_empty = |span: Range<usize>| !text::holds_data(&self.text[span]);
        match field {
            CaseField::One(column) => is_empty(self.spread(*column)),
            CaseField::Joined { indices, .. } => {
                indices.iter().all(|&index| is_empty(self.cell(index)))
            }
        }
    }

    /// Whether the field may have lost cards or tiles to cells beyond the header's last column.
    #[inline(always)]
    pub(in crate::bulk::source) fn overflows(
        &self,
        field: &CaseField,
        header_width: usize,
    ) -> bool {
        let may_go_on = || match field {
            CaseField::One(column) => {
                column.next_named.is_some() && self.cell(column.index).len() < SHORTEST_HAND
            }
            CaseField::Joined { .. } => true,
        };
        (header_width..self.width()).any(|index| !self.cell(index).is_empty()) && may_go_on()
    }
}

/// The contents of a cell that starts with a quote.
fn unquote(cell: &[u8]) -> Cow<'_, [u8]> {
    if let [b'"', inner @ .., b'"'] = cell
        && !inner.contains(&b'"')
    {
        return Cow::Borrowed(inner);
    }
    thread_local! {
        // A cell has been split off already, so nothing in it separates.
        static CSV: RefCell<Reader> = ReaderBuilder::new().delimiter(0).build().into();
    }
    let mut contents = vec![0; cell.len()];
    let (.., len) = CSV.with_borrow_mut(|csv| {
        csv.reset();
        csv.read_field(cell, &mut contents)
    });
    contents.truncate(len);
    Cow::Owned(contents)
}
