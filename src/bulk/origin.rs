use std::{ops::Range, sync::atomic::AtomicU64};

/// Where cases come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The inputs with these names.
    Inputs(Vec<String>),
    /// A seeded generator.
    Random {
        /// The seed.
        seed: u64,
        /// The indices of the cases in the seed's sequence, from 0.
        cases: Range<u64>,
    },
}

/// Counts a generator's tries within one subset of all cases.
pub(crate) struct TryCounter {
    /// The size of the subset, as a fraction of all cases.
    pub among: f64,
    pub count: AtomicU64,
}

impl Origin {
    pub(crate) fn inputs(&self) -> &[String] {
        match self {
            Self::Inputs(names) => names,
            Self::Random { .. } => &[],
        }
    }

    /// The case numbers that earlier shards have used.
    pub(crate) fn cases_before(&self) -> u64 {
        match self {
            Self::Inputs(_) => 0,
            Self::Random { cases, .. } => cases.start,
        }
    }
}
