//! Counts of the parts of a sample, for the test of its fairness.
//!
//! The test needs cases that don't depend on each other. Where some do, the game sorts them into
//! strata within which none does, and leaves out those that only repeat others. A sample whose rows
//! have no strata is a single one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::{Row, Table};

/// The stratum of the cases that depend on no other.
pub(crate) const LOOSE: &str = "loose";

/// Gives `tables` a stratum, whose counts are those of `parts`, row for row.
pub(crate) fn insert(tables: &mut [Table], name: &str, parts: &[Table]) {
    set(tables, name, rows(parts).map(|row| row.count));
}

fn set(tables: &mut [Table], name: &str, counts: impl IntoIterator<Item = u128>) {
    for (row, count) in tables.iter_mut().flat_map(|table| &mut table.rows).zip(counts) {
        row.strata.extend((count > 0).then(|| (name.to_owned(), count)));
    }
}

pub(super) fn names(tables: &[Table]) -> BTreeSet<&str> {
    rows(tables).flat_map(|row| row.strata.keys()).map(String::as_str).collect()
}

/// A copy of `tables`, with one stratum of all their cases if they had none.
pub(super) fn or_loose(tables: &[Table]) -> Vec<Table> {
    let mut copy = tables.to_vec();
    if names(tables).is_empty() {
        insert(&mut copy, LOOSE, tables);
    }
    copy
}

fn rows(tables: &[Table]) -> impl Iterator<Item = &Row> {
    tables.iter().flat_map(|table| &table.rows)
}

/// Strata as a report stores them: by name, a count for each row of each table, in one list.
#[serde_as]
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stored(
    #[serde_as(as = "BTreeMap<_, Vec<DisplayFromStr>>")] BTreeMap<String, Vec<u128>>,
);

impl Stored {
    pub(super) fn of(tables: &[Table]) -> Self {
        let counts = |name| rows(tables).map(|row| row.count_in(name)).collect();
        Self(names(tables).into_iter().map(|name| (name.to_owned(), counts(name))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts the strata back into `tables`. Returns `false` if they don't fit.
    pub(super) fn restore(self, tables: &mut [Table]) -> bool {
        let len = rows(tables).count();
        let are_whole = self.0.values().all(|counts| counts.len() == len);
        self.0.into_iter().for_each(|(name, counts)| set(tables, &name, counts));
        let sum =
            |row: &Row| row.strata.values().try_fold(0u128, |sum, &count| sum.checked_add(count));
        are_whole && rows(tables).all(|row| sum(row).is_some_and(|sum| sum <= row.count))
    }
}

impl Row {
    pub(super) fn count_in(&self, stratum: &str) -> u128 {
        self.strata.get(stratum).copied().unwrap_or(0)
    }
}
