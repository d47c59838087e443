use std::{
    fmt::{self, Display},
    ops::RangeInclusive,
    sync::Arc,
};

use indexmap::IndexSet;

use super::Analysed;
use crate::bulk::rows::{Cells, ColumnType, Field, Render, Values};

type Fill<C, O> = dyn Fn(&Analysed<'_, C, O>, &mut Values) + Send + Sync;

/// A typed column of an [`Analysis`](super::Analysis): its name, and how to get a cell from a case
/// `C` and an outcome `O`. `None` is an empty cell.
///
/// [`bounded`](Self::bounded) and [`names`](Self::names) are the quickest in every format.
pub struct Column<C, O> {
    pub(in crate::bulk) field: Arc<Field>,
    pub(in crate::bulk) fill: Arc<Fill<C, O>>,
}

impl<C, O> Column<C, O> {
    /// Whole numbers.
    pub fn integer<T: Into<i64>>(
        name: impl Into<String>,
        cell: impl Fn(&C, &O) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, ColumnType::Integer, move |batch, values| {
            batch.map_into(values.integers(batch.rows_before), |case, outcome| {
                cell(case, outcome).map(T::into)
            });
        })
    }

    /// Whole numbers from a short range. Any other number is an empty cell.
    ///
    /// # Panics
    /// If the range has more than 65,535 numbers.
    pub fn bounded<T: Into<i64> + Copy>(
        name: impl Into<String>,
        range: RangeInclusive<T>,
        cell: impl Fn(&C, &O) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        let range = (*range.start()).into()..(*range.end()).into().saturating_add(1);
        assert!(range.end.saturating_sub(range.start) <= u16::MAX.into(), "the range is too long");
        let least = range.start;
        Self::coded(name, ColumnType::Bounded(range), move |case, outcome| {
            // A number below the range wraps round to a code above it.
            let code = cell(case, outcome)?.into().wrapping_sub(least).cast_unsigned();
            Some(code.min(u16::MAX.into()) as usize)
        })
    }

    /// Fractions.
    pub fn float(
        name: impl Into<String>,
        cell: impl Fn(&C, &O) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, ColumnType::Float, move |batch, values| {
            batch.map_into(values.floats(batch.rows_before), &cell);
        })
    }

    /// `true` or `false`.
    pub fn boolean(
        name: impl Into<String>,
        cell: impl Fn(&C, &O) -> Option<bool> + Send + Sync + 'static,
    ) -> Self {
        Self::coded(name, ColumnType::Boolean, move |case, outcome| {
            cell(case, outcome).map(usize::from)
        })
    }

    /// Any text. Each format escapes it as it needs to.
    pub fn text<T: Display>(
        name: impl Into<String>,
        cell: impl Fn(&C, &O) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, ColumnType::Text, move |batch, values| {
            let texts = values.texts(batch.rows_before);
            for (index, outcome) in batch.case_indices().zip(batch.outcomes) {
                texts.push_display(cell(&batch.cases[index], outcome));
            }
        })
    }

    /// Like [`text`](Self::text), for text that the case holds.
    pub(crate) fn borrowed(
        name: impl Into<String>,
        cell: impl for<'c> Fn(&'c C, &O) -> Option<&'c str> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, ColumnType::Text, move |batch, values| {
            let texts = values.texts(batch.rows_before);
            for (index, outcome) in batch.case_indices().zip(batch.outcomes) {
                texts.push(cell(&batch.cases[index], outcome).map(str::as_bytes));
            }
        })
    }

    /// Text from a short list, of which `index` picks one. An index past its end is an empty cell.
    ///
    /// # Panics
    /// If there are more than 65,535 names.
    pub fn names(
        name: impl Into<String>,
        names: impl IntoIterator<Item = impl Display>,
        index: impl Fn(&C, &O) -> Option<usize> + Send + Sync + 'static,
    ) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
        assert!(names.len() <= u16::MAX.into(), "there are too many names");
        let distinct: IndexSet<_> = names.iter().cloned().collect();
        if distinct.len() == names.len() {
            return Self::coded(name, ColumnType::Names(names), index);
        }
        let codes: Vec<_> = names.iter().filter_map(|name| distinct.get_index_of(name)).collect();
        Self::coded(
            name,
            ColumnType::Names(distinct.into_iter().collect()),
            move |case, outcome| codes.get(index(case, outcome)?).copied(),
        )
    }

    /// The text of a game's own values.
    pub(crate) fn rendered<T: Render>(
        name: impl Into<String>,
        kind: ColumnType,
        cell: impl Fn(&C, &O) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, kind, move |batch, values| batch.map_into(values.unrendered(), &cell))
    }

    /// The case number, as an integer or as text.
    pub(crate) fn case_number(name: impl Into<String>, kind: ColumnType) -> Self {
        Self::new(name, kind, |_, values| *values = Values::CaseNumbers)
    }

    /// `fill` appends the cells of a whole batch.
    pub(crate) fn new(
        name: impl Into<String>,
        kind: ColumnType,
        fill: impl Fn(&Analysed<'_, C, O>, &mut Values) + Send + Sync + 'static,
    ) -> Self {
        Self { field: Arc::new(Field { name: name.into(), kind }), fill: Arc::new(fill) }
    }

    /// The same cells under another name.
    pub(crate) fn named(self, name: impl Into<String>) -> Self {
        Self { field: Arc::new(Field { name: name.into(), kind: self.field.kind.clone() }), ..self }
    }

    fn coded(
        name: impl Into<String>,
        kind: ColumnType,
        code: impl Fn(&C, &O) -> Option<usize> + Send + Sync + 'static,
    ) -> Self {
        const NONE: usize = Cells::NO_CODE as usize;
        Self::new(name, kind, move |batch, values| {
            batch.map_into(values.codes(batch.rows_before), |case, outcome| {
                code(case, outcome).map_or(NONE, |code| code.min(NONE)) as u16
            });
        })
    }
}

impl<C, O> Clone for Column<C, O> {
    fn clone(&self) -> Self {
        Self { field: Arc::clone(&self.field), fill: Arc::clone(&self.fill) }
    }
}

impl<C, O> fmt::Debug for Column<C, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Column").field("name", &self.field.name).finish_non_exhaustive()
    }
}
