use std::{ops::Range, sync::Arc};

use super::{
    dialect::{self, Dialect},
    plan::{Emptiness, Needs},
};
use crate::{
    SimdLevel,
    bulk::rows::{Cells, ColumnType, Field, Rows, Short, Texts, Values},
};

/// The rows in a block that has cells to render. They are so few that those stay in the L1 cache.
pub(super) const RENDERED_ROWS: usize = 250;

/// A snippet for each row of such a block.
pub(super) type Room = [Short; RENDERED_ROWS + Short::SLACK];

/// A cell that needs more snippets than this is copied instead.
const MAX_SNIPPETS: usize = 3;

/// One column's cells in a block of rows, rendered but without their punctuation.
pub(super) struct ColumnBlock {
    field: Arc<Field>,
    cells: Cells,
    /// For a column without codes of its own, 1 where a cell is empty. Empty if none is.
    empty_flags: Vec<u16>,
    texts: Texts,
    /// How many snippets the longest of the `texts` needs.
    snippets: usize,
}

impl ColumnBlock {
    pub(super) fn new(field: &Arc<Field>) -> Self {
        let (field, cells) = (Arc::clone(field), Cells::new(&field.kind));
        Self { field, cells, empty_flags: Vec::new(), texts: Texts::default(), snippets: 0 }
    }

    /// Takes a `range` of the cells in a `column`. Unless they are codes or [long](Self::long_texts),
    /// each is split into a snippet in each of the `rooms`.
    pub(super) fn load(
        &mut self,
        rows: &Rows,
        column: usize,
        range: Range<usize>,
        simd: SimdLevel,
        dialect: &Dialect,
        rooms: &mut [Room],
    ) {
        self.empty_flags.clear();
        self.snippets = 0;
        if let (Values::Unrendered(values), [room]) = (&rows.columns[column], &mut *rooms)
            && values.render_short(simd, range.clone(), room)
        {
            return;
        }
        let is_plain = matches!(&rows.columns[column], Values::Unrendered(values) if values.is_plain(range.clone()));
        self.cells.clear();
        rows.copy(column, range, &mut self.cells);
        self.texts.clear();
        let (texts, mut itoa) = (&mut self.texts, itoa::Buffer::new());
        match &mut self.cells {
            Cells::Codes(_) => return,
            Cells::Integers(integers) => integers.iter().for_each(|integer| {
                texts.push(integer.map(|integer| match self.field.kind {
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
        self.empty_flags.extend(texts.gaps().iter().map(|&is_empty| u16::from(is_empty)));
        self.snippets = texts.lengths().fold(0, usize::max).div_ceil(Short::MAX_LEN);
        for (part, room) in rooms.iter_mut().enumerate() {
            match self.snippets {
                ..=MAX_SNIPPETS => texts.snippets_from(part * Short::MAX_LEN, room),
                _ => room.fill(Short::EMPTY),
            }
        }
    }

    /// What the `earlier` cells and these need together.
    pub(super) fn needs(&self, earlier: Needs) -> Needs {
        let snippets = if self.snippets <= MAX_SNIPPETS { self.snippets } else { 0 };
        Needs {
            emptiness: if self.empty_flags.is_empty() {
                earlier.emptiness
            } else {
                Emptiness::Sometimes
            },
            snippets: snippets.max(earlier.snippets),
        }
    }

    /// The cells, if one is too long for snippets.
    pub(super) fn long_texts(&self) -> Option<&Texts> {
        (self.snippets > MAX_SNIPPETS).then_some(&self.texts)
    }

    /// The column's codes, or else its empty flags. Those past the end of the slice count as 0.
    pub(super) fn codes(&self) -> &[u16] {
        if let Cells::Codes(codes) = &self.cells { codes } else { &self.empty_flags }
    }
}
