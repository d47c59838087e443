use std::{collections::BTreeMap, fmt::Display};

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

/// The counts of one thing's values, in the game's own order.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Table {
    /// What the values are. Tables of two reports that have the same name add up.
    pub name: String,
    /// The expression that gives the values, if the table is user-defined.
    pub expression: Option<String>,
    /// What has those values, in the plural. It need not be the report's cases. `None` in a report
    /// from before tables said so.
    pub counted: Option<String>,
    /// How many of the report's cases it is about, if some came from a report without it.
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub cases: Option<u128>,
    /// Whether one thing can count in several rows, as a win does with several yaku.
    #[serde(default)]
    pub rows_overlap: bool,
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
    /// The value as a quantity, if it is one.
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<i64>,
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
    /// The count in each [stratum](super::strata) that has any.
    #[serde(skip)]
    pub(crate) strata: BTreeMap<String, u128>,
}

/// The first two moments of a table's numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moments {
    pub weight: f64,
    pub mean: f64,
    pub variance: f64,
}

impl Table {
    /// A table in which each of the things `counted` has one of the values.
    pub(crate) fn new(
        name: &str,
        counted: &str,
        counts: impl IntoIterator<Item = (impl Display, impl Into<u128>)>,
    ) -> Self {
        let mut rows: Vec<_> =
            counts.into_iter().map(|(value, count)| Row::new(value, count.into(), 0)).collect();
        let total = rows.iter().map(|row| row.count).sum();
        rows.iter_mut().for_each(|row| row.out_of = total);
        Self::of_rows(name, counted, rows)
    }

    pub(crate) fn of_rows(name: &str, counted: &str, rows: Vec<Row>) -> Self {
        Self {
            name: name.to_owned(),
            expression: None,
            counted: Some(counted.to_owned()),
            cases: None,
            rows_overlap: false,
            rows,
        }
    }

    /// Gives the first rows these numbers.
    pub(crate) fn numbered(mut self, numbers: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        self.rows
            .iter_mut()
            .zip(numbers)
            .for_each(|(row, number)| row.number = Some(number.into()));
        self
    }

    /// Puts an exact share beside each row.
    pub(crate) fn set_expected(&mut self, shares: impl IntoIterator<Item = Option<f64>>) {
        self.rows.iter_mut().zip(shares).for_each(|(row, share)| row.expected = share);
    }

    pub(crate) fn expecting(mut self, shares: impl IntoIterator<Item = Option<f64>>) -> Self {
        self.set_expected(shares);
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

    /// The mean of the values that are [numbers](Row::number), if any were counted.
    pub fn mean(&self) -> Option<f64> {
        Some(self.moments(|row| Some(row.count as f64))?.mean)
    }

    /// `None` unless the rows are parts of one whole, and their numbers have some `weight`.
    pub(super) fn moments(&self, weight: impl Fn(&Row) -> Option<f64>) -> Option<Moments> {
        let total = self.total().filter(|&total| self.rows.iter().all(|row| row.out_of == total));
        let numbers = self.rows.iter().filter_map(|row| Some((row.number? as f64, weight(row)?)));
        let weight: f64 = numbers.clone().map(|(_, weight)| weight).sum();
        let mean = numbers.clone().map(|(number, weight)| number * weight).sum::<f64>() / weight;
        let squares: f64 = numbers.map(|(number, weight)| (number - mean).powi(2) * weight).sum();
        (total.is_some() && weight > 0.0).then(|| Moments {
            weight,
            mean,
            variance: squares / weight,
        })
    }

    /// The row `true`, if it is the table of a condition.
    pub(super) fn true_row(&self) -> Option<&Row> {
        self.rows.last().filter(|row| self.expression.is_some() && row.value == "true")
    }

    /// How many things it counts, unless that overflows.
    pub(super) fn total(&self) -> Option<u128> {
        match self.rows.first().filter(|_| self.rows_overlap) {
            Some(first) => Some(first.out_of),
            None => self.rows.iter().try_fold(0u128, |sum, row| sum.checked_add(row.count)),
        }
    }

    /// The rows that occurred, or could have.
    pub(super) fn possible_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| {
            row.count > 0
                || row.out_of > 0 && (row.expected > Some(0.0) || self.true_row().is_some())
        })
    }

    /// The rows that a reader would miss: those that occurred, or might well have.
    pub(super) fn notable_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| {
            let is_due = row.expected.is_some_and(|share| share * row.out_of as f64 >= 0.5);
            row.count > 0 || is_due || row.out_of > 0 && self.true_row().is_some()
        })
    }
}

impl Row {
    pub(crate) fn new(value: impl Display, count: u128, out_of: u128) -> Self {
        let (number, expected, example, strata) = Default::default();
        Self { value: value.to_string(), number, count, out_of, expected, example, strata }
    }

    /// The count as a fraction; `None` if nothing was counted.
    pub fn share(&self) -> Option<f64> {
        (self.out_of > 0).then(|| self.count as f64 / self.out_of as f64)
    }
}
