use std::{fmt, sync::Arc};

use crate::NonExhaustive;

/// How a [`Script`](super::Script) is run.
#[derive(Clone, Default)]
pub struct ScriptOptions {
    /// Fixes the deals, and `rnd`.
    pub seed: u64,
    /// Replaces the script's `produce`.
    pub produce: Option<u64>,
    /// Replaces the script's `generate`.
    pub generate: Option<u64>,
    /// Leaves out what `printpbn` prints.
    pub quiet: bool,
    /// Leaves out the closing lines.
    pub brief: bool,
    /// Called with the share of a run of random deals that is done.
    pub on_progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl fmt::Debug for ScriptOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptOptions").field("seed", &self.seed).finish_non_exhaustive()
    }
}
