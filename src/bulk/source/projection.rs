use std::io::{self, ErrorKind};

use super::{InputError, columns::Header, table::TableLayout};
use crate::{Printable, bulk::ColumnType};

/// Which of a header's columns a game reads.
pub(crate) type ColumnSelector = fn(&Header) -> Result<Vec<usize>, InputError>;

/// The columns of a table that a run uses.
#[derive(Clone)]
pub(super) struct Projection {
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    pub columns: ColumnSelector,
    pub keep: Vec<String>,
    /// The types of the kept columns in the first input. Empty until that is opened.
    pub types: Vec<ColumnType>,
}

impl Projection {
    pub(super) fn new(columns: ColumnSelector) -> Self {
        Self { columns, keep: Vec::new(), types: Vec::new() }
    }

    /// The types of an input's kept columns.
    pub(super) fn types_in(&self, table: Option<&TableLayout>) -> Vec<ColumnType> {
        match table {
            Some(TableLayout::Sheet { kept, .. }) => kept.clone(),
            _ => vec![ColumnType::Text; self.keep.len()],
        }
    }

    /// Fails unless an input's kept columns fit those of the first. Anything fits text.
    pub(super) fn check(&self, table: Option<&TableLayout>) -> io::Result<()> {
        let mut pairs = self.types.iter().zip(self.types_in(table));
        let Some(column) =
            pairs.position(|(first, kind)| *first != ColumnType::Text && *first != kind)
        else {
            return Ok(());
        };
        let name = Printable(&self.keep[column]);
        let cause = format!("the column `{name}` has another type than in the first input");
        Err(io::Error::new(ErrorKind::InvalidData, cause))
    }
}
