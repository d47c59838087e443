use std::ops::Range;

use super::{ColumnType, Texts};

/// Some cells of one column, in the forms that every format knows.
pub(crate) enum Cells {
    Integers(Vec<Option<i64>>),
    Floats(Vec<Option<f64>>),
    Texts(Texts),
    Codes(Vec<u16>),
}

impl Cells {
    /// The code of an empty cell in any column.
    pub(crate) const NO_CODE: u16 = u16::MAX;

    pub(in crate::bulk) fn new(kind: &ColumnType) -> Self {
        match kind {
            ColumnType::Integer | ColumnType::Unsigned => Self::Integers(Vec::new()),
            ColumnType::Float => Self::Floats(Vec::new()),
            ColumnType::Text | ColumnType::Set(_) => Self::Texts(Texts::default()),
            ColumnType::Boolean | ColumnType::Bounded(_) | ColumnType::Names(_) => {
                Self::Codes(Vec::new())
            }
        }
    }

    pub(in crate::bulk) fn len(&self) -> usize {
        match self {
            Self::Integers(cells) => cells.len(),
            Self::Floats(cells) => cells.len(),
            Self::Texts(cells) => cells.len(),
            Self::Codes(cells) => cells.len(),
        }
    }

    /// Adds empty cells until there are `len`.
    pub(in crate::bulk) fn pad(&mut self, len: usize) {
        match self {
            Self::Integers(cells) => cells.resize(len, None),
            Self::Floats(cells) => cells.resize(len, None),
            Self::Texts(cells) => cells.pad(len),
            Self::Codes(cells) => cells.resize(len, Self::NO_CODE),
        }
    }

    pub(in crate::bulk) fn clear(&mut self) {
        match self {
            Self::Texts(cells) => cells.clear(),
            cells => cells.pad(0),
        }
    }

    /// Appends some cells of a column of the same kind. Those past its end are empty.
    pub(super) fn extend_from(&mut self, other: &Self, cells: Range<usize>) {
        let len = self.len() + cells.len();
        let stored = cells.start.min(other.len())..cells.end.min(other.len());
        match (&mut *self, other) {
            (Self::Integers(ours), Self::Integers(theirs)) => ours.extend(&theirs[stored]),
            (Self::Floats(ours), Self::Floats(theirs)) => ours.extend(&theirs[stored]),
            (Self::Texts(ours), Self::Texts(theirs)) => ours.extend_from(theirs, stored),
            (Self::Codes(ours), Self::Codes(theirs)) => ours.extend(&theirs[stored]),
            _ => unreachable!("a column has one kind"),
        }
        self.pad(len);
    }
}
