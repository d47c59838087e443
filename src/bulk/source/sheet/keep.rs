use super::SheetRow;
use crate::bulk::{
    engine::Kept,
    source::{table, text},
};

/// Which cells of each row a run keeps.
pub(super) enum Keeper {
    Sheet(Vec<usize>),
    /// The number of kept cells. A table has them at the start of each line.
    Table(usize),
}

impl Keeper {
    #[inline(always)]
    pub(super) fn is_active(&self) -> bool {
        match self {
            Self::Sheet(columns) => !columns.is_empty(),
            Self::Table(columns) => *columns > 0,
        }
    }

    /// Keeps the cells of `row`. `numbers_used` counts the chunk's case numbers up to and including
    /// it.
    pub(super) fn keep(&self, row: &SheetRow<'_>, numbers_used: u64, kept: &mut Kept) {
        match self {
            Self::Sheet(columns) => {
                for (column, &index) in columns.iter().enumerate() {
                    let cell = row.unquoted(index);
                    let cell = text::decoded(&cell);
                    kept.push(column, Some(cell.as_bytes()).filter(|cell| !cell.is_empty()));
                }
            }
            Self::Table(columns) => {
                for column in 0..*columns {
                    let is_there = row.cells.get(column).is_some_and(|cell| !cell.is_empty());
                    kept.push(
                        column,
                        is_there.then(|| table::restored(row.unquoted(column))).as_deref(),
                    );
                }
            }
        }
        kept.end_row(numbers_used);
    }
}
