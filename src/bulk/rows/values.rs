use std::{any::Any, ops::Range};

use super::{Cells, Spell, Texts};

/// How the rows of a chunk store one column.
#[derive(Default)]
pub(crate) enum Values {
    /// Every cell is empty.
    #[default]
    Empty,
    /// The cells are the rows' case numbers.
    CaseNumbers,
    /// They may stop before the last row; the rest are empty.
    Cells(Cells),
    /// A game's own values. They take less room than their text, which may never be wanted.
    Unspelt(Box<dyn Unspelt>),
}

/// A `Vec` of anything that can be [spelt](Spell).
pub(crate) trait Unspelt: Any + Send + Sync {
    fn spell(&self, rows: Range<usize>, texts: &mut Texts);

    fn members(&self, row: usize) -> u64;

    fn clear(&mut self);
}

impl<T: Spell> Unspelt for Vec<T> {
    fn spell(&self, rows: Range<usize>, texts: &mut Texts) {
        texts.spell(&self[rows]);
    }

    fn members(&self, row: usize) -> u64 {
        self[row].members()
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// Defines a method that gives the cells of a column to append to, padded to the `rows` so far.
macro_rules! appender {
    ($name:ident, $variant:ident, $cells:ty) => {
        pub(crate) fn $name(&mut self, rows: usize) -> &mut $cells {
            if let Self::Empty = self {
                *self = Self::Cells(Cells::$variant(Default::default()));
            }
            if let Self::Cells(cells) = self {
                cells.pad(rows);
            }
            let Self::Cells(Cells::$variant(cells)) = self else {
                unreachable!("a column has one kind")
            };
            cells
        }
    };
}

impl Values {
    appender!(integers, Integers, Vec<Option<i64>>);
    appender!(floats, Floats, Vec<Option<f64>>);
    appender!(texts, Texts, Texts);
    appender!(codes, Codes, Vec<u16>);

    pub(crate) fn unspelt<T: Spell>(&mut self) -> &mut Vec<T> {
        if let Self::Empty = self {
            *self = Self::Unspelt(Box::new(Vec::<T>::new()));
        }
        let Self::Unspelt(values) = self else { unreachable!("a column has one kind") };
        (&mut **values as &mut dyn Any).downcast_mut().expect("a column has one type")
    }

    /// Whether every cell is surely empty.
    pub(in crate::bulk) fn is_empty(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Cells(cells) => cells.len() == 0,
            Self::CaseNumbers | Self::Unspelt(_) => false,
        }
    }

    /// Keeps the memory for the next chunk.
    pub(super) fn clear(&mut self) {
        match self {
            Self::Empty | Self::CaseNumbers => {}
            Self::Cells(cells) => cells.clear(),
            Self::Unspelt(values) => values.clear(),
        }
    }
}
