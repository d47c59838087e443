use crate::bulk::rows::{Cells, ColumnType, Rows, Texts, Values};

/// The cells of the kept columns, for the sheet rows of one chunk.
#[derive(Default)]
pub(in crate::bulk) struct Kept {
    columns: Vec<Texts>,
    /// For each row of the sheet, the case numbers that it and those before it use.
    ends: Vec<u64>,
}

impl Kept {
    /// Adds the cell of one column to the current row.
    #[inline]
    pub(in crate::bulk) fn push(&mut self, column: usize, cell: Option<&[u8]>) {
        if self.columns.len() <= column {
            self.columns.resize_with(column + 1, Texts::default);
        }
        self.columns[column].push(cell);
    }

    /// Ends the current row. `numbers_used` counts the chunk's case numbers up to and including it.
    pub(in crate::bulk) fn end_row(&mut self, numbers_used: u64) {
        self.ends.push(numbers_used);
    }

    /// Fills in the first columns of `rows`, which have these `types`.
    pub(in crate::bulk) fn fill<'k>(
        &self,
        types: impl Iterator<Item = &'k ColumnType>,
        rows: &mut Rows,
    ) {
        if self.columns.is_empty() {
            return;
        }
        let mut source = 0;
        let sources = (0..rows.len).map(|row| {
            source +=
                self.ends[source..].iter().take_while(|&&end| end <= rows.offset(row)).count();
            source
        });
        let sources: Vec<_> = sources.collect();
        for ((texts, kind), values) in self.columns.iter().zip(types).zip(&mut rows.columns) {
            let cells = sources.iter().map(|&row| (row < texts.len()).then(|| texts.get(row))?);
            push_typed(cells, kind, values);
        }
    }
}

/// Appends `cells` to `values`. Only tables have types other than text, and we rendered their cells
/// ourselves, so they always parse.
fn push_typed<'t>(
    cells: impl Iterator<Item = Option<&'t [u8]>>,
    kind: &ColumnType,
    values: &mut Values,
) {
    fn parsed<T: std::str::FromStr>(cell: Option<&[u8]>) -> Option<T> {
        str::from_utf8(cell?).ok()?.parse().ok()
    }
    match kind {
        ColumnType::Integer => values.integers(0).extend(cells.map(parsed::<i64>)),
        ColumnType::Unsigned => {
            values.integers(0).extend(cells.map(|cell| parsed(cell).map(u64::cast_signed)));
        }
        ColumnType::Float => values.floats(0).extend(cells.map(parsed::<f64>)),
        ColumnType::Boolean => {
            let code = |cell| parsed::<bool>(cell).map_or(Cells::NO_CODE, u16::from);
            values.codes(0).extend(cells.map(code));
        }
        _ => {
            let texts = values.texts(0);
            cells.for_each(|cell| texts.push(cell));
        }
    }
}
