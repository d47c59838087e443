use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

/// Consecutive random cases.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The seed.
    #[serde_as(as = "DisplayFromStr")]
    pub seed: u64,
    /// The number of the first case, from 1.
    #[serde_as(as = "DisplayFromStr")]
    pub first: u64,
    /// The number of the last case.
    #[serde_as(as = "DisplayFromStr")]
    pub last: u64,
}
