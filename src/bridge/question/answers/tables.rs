//! The counts of a quantity's values.

use std::collections::BTreeMap;

use crate::{
    bridge::{QuestionError, question::Quantity},
    report::Table,
};

/// How many cases have each value. It stops growing once it has too many for a table.
#[derive(Clone, Default)]
pub(in crate::bridge) struct Counts(BTreeMap<i32, u128>);

impl Counts {
    pub(in crate::bridge) fn add(&mut self, value: i32, count: u128) {
        if !self.is_full() {
            *self.0.entry(value).or_default() += count;
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(value, count)| self.add(value, count));
        self
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() > QuestionError::MAX_VALUES
    }

    pub(super) fn total(&self) -> u128 {
        self.0.values().sum()
    }

    /// The table of `quantity`, with the `exact` shares if known. `counted` is `hands` or `deals`.
    pub(in crate::bridge) fn table(
        mut self,
        quantity: &Quantity,
        counted: &str,
        exact: Option<&Self>,
    ) -> Result<Table, QuestionError> {
        let exact = exact.filter(|exact| !exact.is_full() && exact.total() > 0);
        let truths = [0, 1].into_iter().filter(|_| quantity.is_condition);
        exact
            .iter()
            .flat_map(|exact| exact.0.keys().copied())
            .chain(truths)
            .for_each(|value| self.add(value, 0));
        if self.is_full() {
            return Err(QuestionError::TooManyValues(quantity.name.clone()));
        }
        let label = |value: i32| {
            if quantity.is_condition { (value == 1).to_string() } else { value.to_string() }
        };
        let rows = self.0.iter().map(|(&value, &count)| (label(value), count));
        let mut table = Table::new(&quantity.name, counted, rows).numbered(self.0.keys().copied());
        table.expression = Some(quantity.source.clone());
        if let Some(exact) = exact {
            let total = exact.total() as f64;
            table.set_expected(
                self.0.keys().map(|value| {
                    Some(exact.0.get(value).map_or(0.0, |&count| count as f64 / total))
                }),
            );
        }
        Ok(table)
    }
}
