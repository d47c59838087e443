use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

/// The counts of one thing's values, in the game's own order.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// What the values are, such as `bid`.
    pub name: String,
    /// A row for each value that can occur, even if it did not.
    pub rows: Vec<Row>,
}

/// How often one value occurred.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Spelt as in the rows of the commands.
    pub value: String,
    /// How often it occurred.
    #[serde_as(as = "DisplayFromStr")]
    pub count: u128,
    /// How often it could have.
    #[serde_as(as = "DisplayFromStr")]
    pub out_of: u128,
    /// The exact share, where it is known.
    pub expected: Option<f64>,
    /// A case that has this value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
}

impl Table {
    /// A table in which each case has one of the values.
    pub(crate) fn new(
        name: &str,
        counts: impl IntoIterator<Item = (impl Display, impl Into<u128>)>,
    ) -> Self {
        let mut rows: Vec<_> =
            counts.into_iter().map(|(value, count)| Row::new(value, count.into(), 0)).collect();
        let total = rows.iter().map(|row| row.count).sum();
        rows.iter_mut().for_each(|row| row.out_of = total);
        Self { name: name.to_owned(), rows }
    }

    /// Puts an exact share beside each row.
    pub(crate) fn expecting(mut self, shares: impl IntoIterator<Item = Option<f64>>) -> Self {
        self.rows.iter_mut().zip(shares).for_each(|(row, share)| row.expected = share);
        self
    }

    /// A table of exact counts expects its own shares.
    pub(crate) fn exact(self) -> Self {
        let shares: Vec<_> = self.shares().collect();
        self.expecting(shares)
    }

    pub(crate) fn shares(&self) -> impl Iterator<Item = Option<f64>> {
        self.rows.iter().map(Row::share)
    }

    /// The count of `value`, or 0 if it has no row.
    pub fn count(&self, value: &str) -> u128 {
        self.rows.iter().find(|row| row.value == value).map_or(0, |row| row.count)
    }

    /// The rows that a reader would miss: those that occurred, or might well have.
    pub(super) fn notable_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| {
            row.count > 0 || row.expected.is_some_and(|share| share * row.out_of as f64 >= 0.5)
        })
    }
}

impl Row {
    pub(crate) fn new(value: impl Display, count: u128, out_of: u128) -> Self {
        Self { value: value.to_string(), count, out_of, expected: None, example: None }
    }

    /// The count as a fraction; `None` if nothing was counted.
    pub fn share(&self) -> Option<f64> {
        (self.out_of > 0).then(|| self.count as f64 / self.out_of as f64)
    }
}
