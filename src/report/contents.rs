//! Fingerprints of a report's inputs, which recognise the same cases under any file name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::MergeError;
use crate::bulk::Fingerprint;

/// The different inputs that had cases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Stored>", into = "Vec<Stored>")]
pub(super) struct Contents(BTreeMap<Fingerprint, Input>);

#[derive(Clone, Debug, PartialEq)]
struct Input {
    /// The first name that it was read under.
    name: String,
    times: u64,
}

#[serde_as]
#[derive(Serialize, Deserialize)]
struct Stored {
    file: String,
    #[serde_as(as = "DisplayFromStr")]
    cases: u64,
    #[serde_as(as = "DisplayFromStr")]
    fingerprint: u64,
    #[serde_as(as = "DisplayFromStr")]
    times: u64,
}

impl Contents {
    pub(super) fn new<'n>(inputs: impl IntoIterator<Item = (&'n String, Fingerprint)>) -> Self {
        let mut contents = BTreeMap::new();
        for (name, fingerprint) in
            inputs.into_iter().filter(|(_, fingerprint)| fingerprint.cases > 0)
        {
            contents
                .entry(fingerprint)
                .or_insert_with(|| Input { name: name.clone(), times: 0 })
                .times += 1;
        }
        Self(contents)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if an input is in both.
    pub(super) fn check_apart(&self, other: &Self) -> Result<(), MergeError> {
        let mut shared =
            other.0.iter().filter_map(|(key, theirs)| Some((self.0.get(key)?, theirs)));
        shared.next().map_or(Ok(()), |(ours, theirs)| {
            Err(MergeError::SameInput { ours: ours.name.clone(), theirs: theirs.name.clone() })
        })
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// The factor by which repeated inputs inflate the variance of the counts.
    pub(super) fn inflation(&self) -> f64 {
        let moment = |power| {
            let each = self
                .0
                .iter()
                .map(|(key, input)| key.cases as f64 * (input.times as f64).powi(power));
            each.sum::<f64>()
        };
        (moment(2) / moment(1)).max(1.0)
    }
}

impl From<Vec<Stored>> for Contents {
    fn from(inputs: Vec<Stored>) -> Self {
        let entry = |Stored { file, cases, fingerprint, times }| {
            (Fingerprint { cases, hash: fingerprint }, Input { name: file, times })
        };
        Self(inputs.into_iter().map(entry).collect())
    }
}

impl From<Contents> for Vec<Stored> {
    fn from(contents: Contents) -> Self {
        let stored = |(Fingerprint { cases, hash }, Input { name, times })| Stored {
            file: name,
            cases,
            fingerprint: hash,
            times,
        };
        contents.0.into_iter().map(stored).collect()
    }
}
