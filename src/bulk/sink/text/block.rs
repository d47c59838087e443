use std::ops::Range;

use super::dialect::{self, Dialect};
use crate::{
    SimdLevel,
    bulk::rows::{Cells, ColumnType, Rows, Short, Texts, Values},
};

/// One column's cells in a block of rows, spelt but without their punctuation.
pub(super) struct Block {
    cells: Cells,
    /// For a column without codes of its own, 1 where a cell is empty. Empty if none is.
    gaps: Vec<u16>,
    texts: Texts,
    /// Whether one of the `texts` is too long for a snippet.
    is_long: bool,
}

impl Block {
    pub(super) fn new(kind: &ColumnType) -> Self {
        Self { cells: Cells::new(kind), gaps: Vec::new(), is_long: false, texts: Texts::default() }
    }

    /// Takes the cells of a column, and says whether it has gaps. Unless they are codes or
    /// [long](Self::long_texts), they go into `shorts`.
    pub(super) fn load(
        &mut self,
        (rows, column, range): (&Rows, usize, Range<usize>),
        (kind, dialect, simd): (&ColumnType, &Dialect, SimdLevel),
        shorts: &mut [Short],
    ) -> bool {
        self.gaps.clear();
        self.is_long = false;
        if let Values::Unrendered(values) = &rows.columns[column]
            && values.render_short(simd, range.clone(), shorts)
        {
            return false;
        }
        let is_plain = matches!(&rows.columns[column], Values::Unrendered(values) if values.is_plain(range.clone()));
        self.cells.clear();
        rows.copy(column, range, &mut self.cells);
        self.texts.clear();
        let (texts, mut itoa) = (&mut self.texts, itoa::Buffer::new());
        match &mut self.cells {
            Cells::Codes(_) => return false,
            Cells::Integers(integers) => integers.iter().for_each(|integer| {
                texts.push(integer.map(|integer| match kind {
                    ColumnType::Unsigned => itoa.format(integer.cast_unsigned()).as_bytes(),
                    _ => itoa.format(integer).as_bytes(),
                }));
            }),
            Cells::Floats(floats) => {
                floats.iter().for_each(|float| texts.push_display(float.map(dialect.float)));
            }
            Cells::Texts(cells) if is_plain || dialect::is_plain(cells.text().as_bytes()) => {
                std::mem::swap(cells, texts);
            }
            Cells::Texts(cells) => cells.iter().for_each(|cell| match cell {
                Some(cell) if !dialect::is_plain_cell(cell) => {
                    texts.push(Some((dialect.escape)(&String::from_utf8_lossy(cell)).as_bytes()));
                }
                _ => texts.push(cell),
            }),
        }
        self.is_long = !texts.shorten(shorts);
        self.gaps.extend(texts.gaps().iter().map(|&is_empty| u16::from(is_empty)));
        !self.gaps.is_empty()
    }

    pub(super) fn long_texts(&self) -> Option<&Texts> {
        self.is_long.then_some(&self.texts)
    }

    /// They may stop early, in which case the rest are 0.
    pub(super) fn codes(&self) -> &[u16] {
        if let Cells::Codes(codes) = &self.cells { codes } else { &self.gaps }
    }
}
