use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{MergeError, Sample};
use crate::bulk::Origin;

/// Which cases a report counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Source {
    /// Every case that there is.
    Exact,
    /// Some cases.
    Sample {
        /// The names of the inputs that were read.
        files: Vec<String>,
        /// The random cases, sorted by seed and then by case number. No two ranges touch.
        random: Vec<Sample>,
    },
}

impl From<Origin> for Source {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Inputs(files) => Self::Sample { files, random: Vec::new() },
            Origin::Random { seed, cases: Range { start, end } } => {
                let sample = (start < end).then(|| Sample { seed, first: start + 1, last: end });
                Self::Sample { files: Vec::new(), random: Vec::from_iter(sample) }
            }
        }
    }
}

impl Source {
    /// Adds the cases of `other`. On an error, nothing changes.
    pub(super) fn add(&mut self, other: &Self) -> Result<(), MergeError> {
        let (Self::Sample { files, random }, Self::Sample { files: more_files, random: more }) =
            (self, other)
        else {
            return Err(MergeError::Exact);
        };
        *random = joined([&random[..], more].concat())?;
        files.extend_from_slice(more_files);
        Ok(())
    }

    /// Whether this many cases can have come from here.
    pub(super) fn can_hold(&self, cases: u128) -> bool {
        let Self::Sample { files, random } = self else { return true };
        let lens = random
            .iter()
            .map(|sample| sample.last.checked_sub(sample.first).map(|gap| u128::from(gap) + 1));
        let generated: Option<u128> = lens.sum();
        joined(random.clone()).is_ok()
            && generated.is_some_and(|generated| {
                generated == cases || generated < cases && !files.is_empty()
            })
    }
}

fn joined(mut samples: Vec<Sample>) -> Result<Vec<Sample>, MergeError> {
    samples.sort();
    let mut joined: Vec<Sample> = Vec::new();
    for next in samples {
        match joined.last_mut().filter(|last| last.seed == next.seed) {
            Some(last) if next.first <= last.last => {
                return Err(MergeError::CountedTwice(Sample {
                    last: last.last.min(next.last),
                    ..next
                }));
            }
            Some(last) if next.first - 1 == last.last => last.last = next.last,
            _ => joined.push(next),
        }
    }
    Ok(joined)
}
