//! The cells of a sheet, and what a game makes of them.

mod header;
mod row;
mod splitter;

pub(crate) use header::Header;
pub(super) use header::is_header_of;
pub(super) use row::SHORTEST_HAND;
pub(crate) use row::{CaseField, SheetColumn, SheetRow};
pub(super) use splitter::Splitter;

use super::lines::LineSyntax;
use crate::bulk::{Batch, Spanned};

/// What a game makes of a header. By default a row is one field, which is read like a line.
pub(crate) trait Columns<G: LineSyntax>: Send + Sync + Sized + 'static {
    /// The rows so far of a case that takes several.
    type Group: Default;

    /// The column that usually holds the cases.
    const CASE: &str;

    /// The columns that can be used, for a message.
    const KNOWN: &str;

    /// `None` unless the header has columns that hold a case.
    fn find(header: &Header) -> Option<Self>;

    /// Whether a name is that of a column which the game uses.
    fn knows(name: &str) -> bool;

    /// Whether a cell could be an id, as it holds nothing of a case.
    fn is_id(cell: &[u8]) -> bool;

    /// Where a row has its case.
    fn field(&self, row: &SheetRow<'_>) -> &CaseField;

    /// Whether the row says nothing beyond its [field](Self::field).
    fn is_bare(&self, _row: &SheetRow<'_>) -> bool {
        true
    }

    /// Reads a row into the batch or the group. The caller gives a bad row one case number.
    fn read(
        &self,
        game: &G,
        row: &SheetRow<'_>,
        _group: &mut Self::Group,
        batch: &mut Batch<'_, G::Case>,
    ) -> Result<(), Spanned<G::Error>> {
        let field = self.field(row);
        game.read_line(&row.line(field), batch).map_err(|error| row.locate(field, error))
    }

    /// Changes the group as reading the row would.
    fn skim(&self, _game: &G, _row: &SheetRow<'_>, _group: &mut Self::Group) -> Role {
        Role::Alone
    }

    /// The case numbers that the group will use.
    fn numbers(_group: &Self::Group) -> u64 {
        0
    }

    /// Ends the group's case, if it has one.
    fn close(_game: &G, _group: &mut Self::Group, _batch: &mut Batch<'_, G::Case>) {}
}

/// How a row relates to the group of rows before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Alone,
    Opens,
    Joins,
}
