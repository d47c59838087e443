//! Counts of the parts of a sample, for the test of its fairness.
//!
//! The test needs cases that don't depend on each other. Where some do, the game sorts them into
//! strata within which none does, and leaves out those that only repeat others.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::{MergeError, Table};

/// By name, a count for each row of each of the report's tables, in one list. Empty if the sample
/// is a single stratum.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Strata(
    #[serde_as(as = "BTreeMap<_, Vec<DisplayFromStr>>")] BTreeMap<String, Vec<u128>>,
);

impl Strata {
    /// The stratum of the cases that depend on no other.
    pub(crate) const LOOSE: &str = "loose";

    pub(crate) fn insert(&mut self, name: &str, tables: &[Table]) {
        self.0.insert(name.to_owned(), rows(tables).collect());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether these can be parts of `tables`.
    pub(super) fn fit(&self, tables: &[Table]) -> bool {
        let sum = |row: usize| {
            self.0.values().try_fold(0u128, |sum, counts| sum.checked_add(counts[row]))
        };
        self.0.values().all(|counts| counts.len() == rows(tables).count())
            && rows(tables).enumerate().all(|(row, count)| sum(row).is_some_and(|sum| sum <= count))
    }

    /// The strata of two reports together, given their tables.
    pub(super) fn join(both: [(&Self, &[Table]); 2]) -> Result<Self, MergeError> {
        let mut joined = Self::default();
        for (strata, tables) in
            both.into_iter().filter(|_| both.iter().any(|(strata, _)| !strata.is_empty()))
        {
            for (name, counts) in strata.or_loose(tables) {
                let sums = joined.0.entry(name).or_insert_with(|| vec![0; counts.len()]);
                for (sum, count) in sums.iter_mut().zip(counts) {
                    *sum = sum.checked_add(count).ok_or(MergeError::Overflow)?;
                }
            }
        }
        Ok(joined)
    }

    /// The samples to test, each named unless it is the whole: all strata together, and each alone.
    /// The loose counts are divided by `inflation`.
    pub(super) fn samples(
        &self,
        tables: &[Table],
        inflation: f64,
    ) -> Vec<(Option<String>, Vec<f64>)> {
        let weighed = |(name, counts): (String, Vec<u128>)| {
            let divisor = if name == Self::LOOSE { inflation } else { 1.0 };
            (name, counts.into_iter().map(|count| count as f64 / divisor).collect())
        };
        let strata: BTreeMap<_, Vec<_>> = self.or_loose(tables).into_iter().map(weighed).collect();
        let together = (0..rows(tables).count())
            .map(|row| strata.values().map(|counts| counts[row]).sum())
            .collect();
        let alone = strata
            .iter()
            .filter(|_| strata.len() > 1)
            .map(|(name, counts)| (Some(name.clone()), counts.clone()));
        [(None, together)].into_iter().chain(alone).collect()
    }

    /// For each table, each stratum's name and counts.
    pub(super) fn by_table<'s>(
        &'s self,
        tables: &[Table],
    ) -> impl Iterator<Item = Vec<(&'s str, &'s [u128])>> {
        tables.iter().scan(0, |start, table| {
            let rows = *start..*start + table.rows.len();
            *start = rows.end;
            Some(
                self.0
                    .iter()
                    .map(|(name, counts)| (name.as_str(), &counts[rows.clone()]))
                    .collect(),
            )
        })
    }

    fn or_loose(&self, tables: &[Table]) -> BTreeMap<String, Vec<u128>> {
        if self.is_empty() {
            [(Self::LOOSE.to_owned(), rows(tables).collect())].into()
        } else {
            self.0.clone()
        }
    }
}

fn rows(tables: &[Table]) -> impl Iterator<Item = u128> {
    tables.iter().flat_map(|table| &table.rows).map(|row| row.count)
}
