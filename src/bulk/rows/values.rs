use std::{any::Any, ops::Range};

use super::{Cells, Render, Short, Texts};
use crate::SimdLevel;

/// How the rows of a chunk store one column. Its values may stop early; the other cells are empty.
#[derive(Default)]
pub(crate) enum Values {
    /// Every cell is empty.
    #[default]
    Empty,
    /// The cells are the rows' case numbers.
    CaseNumbers,
    Cells(Cells),
    /// A game's own values. They take less room than their text, which may never be wanted.
    Unrendered(Box<dyn Unrendered>),
}

/// A `Vec` of anything that can be [rendered](Render).
pub(crate) trait Unrendered: Any + Send + Sync {
    fn render(&self, rows: Range<usize>, texts: &mut Texts);

    /// The fast path for text formats. It fails unless every cell is there, plain and short.
    fn render_short(&self, simd: SimdLevel, rows: Range<usize>, shorts: &mut [Short]) -> bool;

    /// Whether no format would change the text of any of these `rows`.
    fn is_plain(&self, rows: Range<usize>) -> bool;

    fn len(&self) -> usize;

    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    fn with_same_room(&self) -> Box<dyn Unrendered>;

    /// Appends the [members](Render::members) of each value up to `rows`.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    fn members(&self, rows: usize, sets: &mut Vec<u64>);

    fn clear(&mut self);
}

impl<T: Render> Unrendered for Vec<T> {
    fn render(&self, rows: Range<usize>, texts: &mut Texts) {
        let len = texts.len() + rows.len();
        texts.render(&self[rows.start.min(self.len())..rows.end.min(self.len())]);
        texts.pad(len);
    }

    fn render_short(&self, simd: SimdLevel, rows: Range<usize>, shorts: &mut [Short]) -> bool {
        self.get(rows).is_some_and(|values| {
            values.iter().all(|value| value.is_plain() && !value.is_empty())
                && T::render_short(simd, values, shorts)
        })
    }

    fn is_plain(&self, rows: Range<usize>) -> bool {
        self.iter().take(rows.end).skip(rows.start).all(T::is_plain)
    }

    fn len(&self) -> usize {
        self.len()
    }

    fn with_same_room(&self) -> Box<dyn Unrendered> {
        Box::new(Self::with_capacity(room(self.len())))
    }

    fn members(&self, rows: usize, sets: &mut Vec<u64>) {
        sets.extend(self[..rows].iter().map(T::members));
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// The next chunk may be a little longer.
fn room(len: usize) -> usize {
    len + len / 32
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

    pub(crate) fn unrendered<T: Render>(&mut self) -> &mut Vec<T> {
        if let Self::Empty = self {
            *self = Self::Unrendered(Box::new(Vec::<T>::new()));
        }
        let Self::Unrendered(values) = self else { unreachable!("a column has one kind") };
        (&mut **values as &mut dyn Any).downcast_mut().expect("a column has one type")
    }

    /// Whether every cell is surely empty.
    pub(in crate::bulk) fn is_empty(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Cells(cells) => cells.len() == 0,
            Self::Unrendered(values) => values.len() == 0,
            Self::CaseNumbers => false,
        }
    }

    #[cfg(feature = "parquet")]
    pub(super) fn with_same_room(&self) -> Self {
        match self {
            Self::Cells(Cells::Codes(codes)) => {
                Self::Cells(Cells::Codes(Vec::with_capacity(room(codes.len()))))
            }
            Self::Unrendered(values) => Self::Unrendered(values.with_same_room()),
            _ => Self::Empty,
        }
    }

    /// Keeps the memory for the next chunk.
    pub(super) fn clear(&mut self) {
        match self {
            Self::Empty | Self::CaseNumbers => {}
            Self::Cells(cells) => cells.clear(),
            Self::Unrendered(values) => values.clear(),
        }
    }
}
