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
        /// The places of the cases in the seed's sequence, from 0.
        cases: Range<u64>,
    },
}

/// What a generator has drawn from one part of all cases, to find those that it wants.
pub(crate) struct TryCounter {
    /// That part, as a share.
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
