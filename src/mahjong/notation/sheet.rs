//! What the sheets of walls, hands and wins share.

use super::tiles;
use crate::{
    bulk::{
        Spanned,
        source::columns::{CaseField, Header, SheetColumn, SheetRow},
    },
    mahjong::Tile,
};

/// The column `hand`; or one for each tile of it; or one for the count of each kind.
pub(super) fn hand_field(header: &Header) -> Option<CaseField> {
    let by_kind = || {
        let indices = Tile::ALL.iter().map(|tile| Some(header.column(&[&tile.to_string()])?.index));
        Some(CaseField::Joined { indices: indices.collect::<Option<_>>()?, between: b' ' })
    };
    header
        .column(&["hand"])
        .map(CaseField::One)
        .or_else(|| header.numbered("tile"))
        .or_else(by_kind)
}

pub(super) fn is_id(cell: &[u8]) -> bool {
    tiles::count_tiles(cell) == 0 && !super::numbers::are_numbers(cell)
}

/// A column that a sheet need not have, and in which a row need not say anything.
pub(super) struct OptionalCell(Option<SheetColumn>);

impl OptionalCell {
    /// `None` if two columns have one of these names, as neither can be trusted then.
    pub(super) fn find(header: &Header, names: &[&str]) -> Option<Self> {
        let column = header.column(names);
        (column.is_some() || !header.names().any(|name| names.contains(&name)))
            .then_some(Self(column))
    }

    #[inline(always)]
    pub(super) fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    /// Parses the cell with `read`, or returns `default` if it is empty.
    #[inline(always)]
    pub(super) fn read<T, E>(
        &self,
        row: &SheetRow<'_>,
        default: T,
        read: impl FnOnce(&[u8]) -> Result<T, Spanned<E>>,
    ) -> Result<T, Spanned<E>> {
        match self.0.map(|column| row.spread(column)).filter(|cell| !cell.is_empty()) {
            Some(cell) => read(&row.text[cell.clone()]).map_err(|error| error.shifted(cell.start)),
            None => Ok(default),
        }
    }
}
