//! Runs whose workers hand their cases to other threads, and wait for them.
//!
//! Such a case can take a millisecond or a minute. So there are many more workers than cores, each
//! with a small chunk. That keeps the other threads supplied with work while one slow case holds up
//! the output.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

/// Sizes the chunks so that about twenty are finished each second.
pub(super) struct Pace {
    start: Instant,
    /// The total size of the finished chunks.
    done: AtomicUsize,
}

impl Pace {
    const CHUNKS_A_SECOND: f64 = 20.0;

    pub(super) fn new() -> Self {
        Self { start: Instant::now(), done: AtomicUsize::new(0) }
    }

    pub(super) fn workers() -> usize {
        128.max(2 * rayon::current_num_threads())
    }

    pub(super) fn chunk_size(&self) -> usize {
        // The extra second keeps a few quick chunks at the start from counting for much.
        let rate = self.done.load(Relaxed) as f64 / (1.0 + self.start.elapsed().as_secs_f64());
        ((rate / Self::CHUNKS_A_SECOND) as usize).clamp(64, 128 << 10)
    }

    pub(super) fn finish_chunk(&self, size: usize) {
        self.done.fetch_add(size, Relaxed);
    }
}
