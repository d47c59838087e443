use std::num::NonZeroUsize;

use crate::SimdLevel;

/// How a run reads its cases.
#[derive(Clone, Debug, Default)]
pub(in crate::bulk) struct Options {
    pub simd: SimdLevel,
    pub skip_invalid: bool,
    pub keep: Vec<String>,
    pub chunk_size: Option<NonZeroUsize>,
    /// What a case costs, as a multiple of reading it.
    pub cost: usize,
    /// Whether the calling thread is the only worker.
    pub is_serial: bool,
    /// Whether the workers mostly [wait](super::pace) for other threads.
    pub waits: bool,
    /// Whether rows omit the column `case`.
    pub is_unnumbered: bool,
}

impl Options {
    pub(super) fn workers(&self) -> usize {
        if self.is_serial { 1 } else { rayon::current_num_threads() }
    }

    /// A huge page for each thread, or less where many threads would need too much memory. Costly
    /// cases get smaller chunks, so that every chunk takes about the same time.
    pub(super) fn chunk_size(&self) -> usize {
        const KIB: usize = 1024;
        let share = (8192 * KIB / self.workers().next_power_of_two()).clamp(128 * KIB, 2048 * KIB);
        self.chunk_size.map_or(share.div_ceil(self.cost.max(1)), NonZeroUsize::get)
    }
}
