use std::io::Read;

use super::table::TableLayout;

pub(super) type BoxedRead = Box<dyn Read + Send>;

/// An input as UTF-8.
pub(super) struct TextStream {
    pub reader: BoxedRead,
    /// Set if the input was a table.
    pub table: Option<TableLayout>,
}
