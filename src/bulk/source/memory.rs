//! Inputs that are in memory as a whole: mapped files and slices.

use std::{
    ops::{Deref, Range},
    sync::Arc,
};

use crate::os::Map;

/// Bytes that chunks share.
pub(super) trait Memory: AsRef<[u8]> + Send + Sync {
    /// Called when nothing before the end of `range` will be read again.
    fn release(&self, _range: Range<usize>) {}

    /// Whether some of the bytes have been lost.
    fn is_truncated(&self) -> bool {
        false
    }
}

impl Memory for &[u8] {}

impl Memory for Vec<u8> {}

impl Memory for Map {
    fn is_truncated(&self) -> bool {
        self.has_faulted()
    }

    /// Unmaps the pages, or resident memory would grow to the size of the file.
    fn release(&self, range: Range<usize>) {
        // Each call interrupts the other cores, so pages go in large steps.
        const STEP: usize = 32 << 20;
        let steps = range.start / STEP * STEP..range.end / STEP * STEP;
        if !steps.is_empty() {
            Map::release(self, steps);
        }
    }
}

/// One chunk's bytes. Chunks are dropped after they are committed, when all earlier ones have been
/// read.
pub(super) struct Slice<'a> {
    pub memory: Arc<dyn Memory + 'a>,
    pub range: Range<usize>,
}

impl Slice<'_> {
    /// Faults the pages in before they are read, as the CPU does not prefetch from unmapped pages.
    pub(super) fn fault_in(&self) {
        /// Linux maps this much around each fault.
        const FAULT_AROUND: usize = 64 << 10;
        for &byte in self.iter().step_by(FAULT_AROUND) {
            std::hint::black_box(byte);
        }
    }
}

impl From<Vec<u8>> for Slice<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), memory: Arc::new(bytes) }
    }
}

impl Deref for Slice<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.memory).as_ref()[self.range.clone()]
    }
}

impl Drop for Slice<'_> {
    fn drop(&mut self) {
        self.memory.release(self.range.clone());
    }
}
