use std::ops::Range;

/// A column's name and type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub name: String,
    pub kind: Kind,
}

/// What a column holds. Any cell may also be empty.
///
/// A column with few values stores each as a *code*: its place among them. Formats then spell each
/// value once, before the run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Integer,
    /// Stored with the bits of an integer.
    Unsigned,
    Float,
    Text,
    /// Text that lists which of so many members a set has.
    Set(usize),
    /// The codes 0 and 1.
    Boolean,
    /// Integers, as codes.
    Bounded(Range<i64>),
    /// Texts, as codes.
    Names(Vec<String>),
}
