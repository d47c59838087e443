use std::ops::Range;

/// A column's name and type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub name: String,
    pub kind: ColumnType,
}

/// What a column holds. Any cell may also be empty.
///
/// A column with few values stores each as a *code*: its index among them. Formats then render each
/// value once, before the run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ColumnType {
    Integer,
    /// Stored with the bits of an integer.
    Unsigned,
    Float,
    Text,
    /// A set, written as text. The number is how many members it can have.
    Set(usize),
    /// The codes 0 and 1.
    Boolean,
    /// Integers, as codes.
    Bounded(Range<i64>),
    /// Texts, as codes.
    Names(Vec<String>),
}

#[cfg(feature = "parquet")]
impl ColumnType {
    /// How many values have codes. Any higher code is an empty cell.
    pub(in crate::bulk) fn codes(&self) -> u16 {
        match self {
            Self::Integer | Self::Unsigned | Self::Float | Self::Text | Self::Set(_) => 0,
            Self::Boolean => 2,
            Self::Bounded(range) => range.clone().count() as u16,
            Self::Names(names) => names.len() as u16,
        }
    }
}
