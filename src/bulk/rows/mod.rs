//! Rows in memory, stored by column. Analyses fill them in, and every format reads them.

mod buffer;
mod cells;
mod field;
mod render;
mod texts;
mod values;

use std::ops::Range;

pub(crate) use buffer::Buffer;
pub(crate) use buffer::{Cursor, ROOM_FOR_A_CASE, Short, Snippet, render_short};
pub(crate) use cells::Cells;
pub(crate) use field::{ColumnType, Field};
pub(crate) use render::Render;
pub(crate) use texts::Texts;
pub(crate) use values::Values;

/// The rows of one chunk.
#[derive(Default)]
pub(super) struct Rows {
    pub len: usize,
    /// The case number that the chunk starts at.
    pub first: u64,
    /// How far each row's case number is beyond that. Empty if row `i` has offset `i`.
    pub offsets: Vec<u64>,
    pub columns: Vec<Values>,
}

impl Rows {
    #[inline(always)]
    pub(super) fn offset(&self, row: usize) -> u64 {
        self.offsets.get(row).copied().unwrap_or(row as u64)
    }

    /// Appends some cells of a column to `cells`, which are of its kind.
    pub(super) fn copy(&self, column: usize, rows: Range<usize>, cells: &mut Cells) {
        let numbers = rows.clone().map(|row| self.first + self.offset(row));
        match (&self.columns[column], cells) {
            (Values::Cells(stored), cells) => cells.extend_from(stored, rows),
            (Values::Unrendered(values), Cells::Texts(texts)) => values.render(rows, texts),
            (Values::CaseNumbers, Cells::Integers(integers)) if self.offsets.is_empty() => {
                integers.extend(rows.map(|row| Some((self.first + row as u64).cast_signed())));
            }
            (Values::CaseNumbers, Cells::Integers(integers)) => {
                integers.extend(numbers.map(|number| Some(number.cast_signed())));
            }
            (Values::CaseNumbers, Cells::Texts(texts)) => {
                numbers.for_each(|number| texts.push_number(number));
            }
            (_, cells) => cells.pad(cells.len() + rows.len()),
        }
    }

    /// The bytes in some rows' cells, in the columns that are stored as text.
    #[cfg(feature = "parquet")]
    pub(super) fn text_len(&self, rows: Range<usize>) -> usize {
        let len = |values: &Values| match values {
            Values::Cells(Cells::Texts(texts)) => {
                texts.start(rows.end.min(texts.len())) - texts.start(rows.start.min(texts.len()))
            }
            _ => 0,
        };
        self.columns.iter().map(len).sum()
    }

    /// Leaves room for as many rows again, unless they are few: growing would copy them.
    #[cfg(feature = "parquet")]
    pub(super) fn take(&mut self) -> Self {
        const FEW: usize = 1000;
        let columns = self.columns.iter().filter(|_| self.len > FEW).map(Values::with_same_room);
        let next = Self { columns: columns.collect(), ..Self::default() };
        std::mem::replace(self, next)
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.offsets.clear();
        self.columns.iter_mut().for_each(Values::clear);
    }
}
