//! What a run asks of an input when it opens it, and what it gets.

use std::io::{self, ErrorKind, Read};

use super::{InputError, columns::Header, table::Table};
use crate::{Printable, bulk::ColumnType};

pub(super) type Reader = Box<dyn Read + Send>;

/// Opens a stream. Even that can wait: a named pipe opens when it gets a writer.
pub(super) type Opener = Box<dyn FnOnce(&Wanted) -> io::Result<Text> + Send>;

/// An input as UTF-8.
pub(super) struct Text {
    pub reader: Reader,
    /// What its lines are, if it was a table.
    pub table: Option<Table>,
}

/// Which of a header's columns a game reads.
pub(crate) type Selector = fn(&Header) -> Result<Vec<usize>, InputError>;

/// The columns of a table that a run uses.
#[derive(Clone)]
pub(super) struct Wanted {
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    pub columns: Selector,
    pub keep: Vec<String>,
    /// Those that the kept columns have in the first input, once that is open.
    pub kinds: Vec<ColumnType>,
}

impl Wanted {
    pub(super) fn new(columns: Selector, keep: &[String]) -> Self {
        Self { columns, keep: keep.to_vec(), kinds: Vec::new() }
    }

    /// The kinds of an input's kept columns.
    pub(super) fn kinds_in(&self, table: Option<&Table>) -> Vec<ColumnType> {
        match table {
            Some(Table::Sheet { kept, .. }) => kept.clone(),
            _ => vec![ColumnType::Text; self.keep.len()],
        }
    }

    /// Fails unless an input's kept columns fit those of the first. Anything fits text.
    pub(super) fn check(&self, table: Option<&Table>) -> io::Result<()> {
        let mut pairs = self.kinds.iter().zip(self.kinds_in(table));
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
