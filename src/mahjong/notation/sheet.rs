//! The columns of a sheet of walls or hands.

use super::tiles;
use crate::bulk::source::{
    columns::{Columns, Field, Header, Row},
    lines::LineSyntax,
};

pub(super) struct TileColumns(Field);

/// Lines whose cases have a column of their own name.
pub(super) trait HasColumn: LineSyntax {
    const COLUMN: &str;
    const KNOWN: &str;
}

impl<S: HasColumn> Columns<S> for TileColumns {
    type Group = ();

    const CASE: &str = S::COLUMN;
    const KNOWN: &str = S::KNOWN;

    fn find(header: &Header) -> Option<Self> {
        header.column(&[S::COLUMN]).map(Field::One).or_else(|| header.numbered("tile")).map(Self)
    }

    fn knows(name: &str) -> bool {
        name == S::COLUMN
    }

    fn is_id(cell: &[u8]) -> bool {
        tiles::count_tiles(cell) == 0
    }

    #[inline(always)]
    fn field(&self, _: &Row<'_>) -> &Field {
        &self.0
    }
}
