use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::MergeError;

/// How many cases it took to find those of a report that has a condition.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Selectivity {
    /// The cases that were read, whether they qualified or not.
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<u64>,
    /// The random cases that were tried, if the share that qualifies is not known exactly.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tries: Vec<TryCount>,
}

#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct TryCount {
    /// The share of all cases that they were drawn from.
    among: f64,
    #[serde_as(as = "DisplayFromStr")]
    count: u64,
}

impl Selectivity {
    pub(crate) fn add_tries(&mut self, among: f64, count: u64) {
        match self.tries.iter_mut().find(|tries| tries.among == among) {
            Some(tries) => tries.count = tries.count.saturating_add(count),
            None => self.tries.push(TryCount { among, count }),
        }
    }

    /// Estimates the share of all cases that qualify, given that the tries `found` this many.
    pub(super) fn estimate(&self, found: u128) -> Option<f64> {
        let plain: f64 = self.tries.iter().map(|tries| tries.count as f64 / tries.among).sum();
        Some(found as f64 / plain)
            .filter(|share| plain > 0.0 && share.is_finite())
            .map(|share| share.min(1.0))
    }

    /// Adds the counts. A count that either side lacks is dropped.
    pub(super) fn join(&self, other: &Self) -> Result<Self, MergeError> {
        let read = self
            .read
            .zip(other.read)
            .map(|(ours, theirs)| ours.checked_add(theirs).ok_or(MergeError::Overflow));
        let mut joined = Self { read: read.transpose()?, tries: Vec::new() };
        if !self.tries.is_empty() && !other.tries.is_empty() {
            self.tries
                .iter()
                .chain(&other.tries)
                .for_each(|tries| joined.add_tries(tries.among, tries.count));
        }
        Ok(joined)
    }
}
