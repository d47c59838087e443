use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

/// A callback that receives the share of an exact count that is done.
pub(in crate::bridge) type Progress = Option<Arc<dyn Fn(f64) + Send + Sync>>;

/// How much work some counts may take. It is measured in steps of a few nanoseconds, not by the
/// clock, so a question is answered or refused alike on every machine.
pub(in crate::bridge) struct Budget {
    spent: AtomicU64,
    most: Option<u64>,
    progress: Progress,
}

/// A count would take more than its budget.
#[derive(Clone, Copy, Debug)]
pub(in crate::bridge) struct TooHard;

impl Budget {
    /// For a count that was not asked for, and that no one should have to wait for.
    pub(in crate::bridge) const CHEAP: u64 = 60_000_000;

    /// For a count that was asked for.
    pub(in crate::bridge) const AMPLE: u64 = 1_500_000_000;

    pub(in crate::bridge) fn new(steps: u64) -> Self {
        Self { most: Some(steps), ..Self::unlimited(None) }
    }

    pub(in crate::bridge) fn unlimited(progress: Progress) -> Self {
        Self { spent: AtomicU64::new(0), most: None, progress }
    }

    pub(in crate::bridge) fn with_progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    pub(in crate::bridge) fn spend(&self, steps: usize) -> Result<(), TooHard> {
        crate::stop::checkpoint();
        let Some(most) = self.most else { return Ok(()) };
        let before = self.spent.fetch_add(steps as u64, Relaxed);
        if before + steps as u64 <= most { Ok(()) } else { Err(TooHard) }
    }

    /// Fails if `items` classes, or items of similar size, are too many for one thread to keep in
    /// memory.
    pub(super) fn hold(&self, items: usize) -> Result<(), TooHard> {
        const MAX: u64 = 2_000_000;
        match self.most {
            Some(steps) if items as u64 > MAX.min(steps / 100) => self.spend(steps as usize + 1),
            _ => Ok(()),
        }
    }

    pub(super) fn report(&self, done: f64) {
        self.progress.iter().for_each(|progress| progress(done));
    }
}
