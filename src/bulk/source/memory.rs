//! Inputs that are in memory as a whole: mapped files and slices.

use std::{
    fs::File,
    io,
    ops::{Deref, Range},
    sync::Arc,
};

use memmap2::Mmap;

use crate::os;

/// Bytes that chunks share.
pub(super) trait Memory: AsRef<[u8]> + Send + Sync {
    /// Hears that nothing before the end of `range` will be read again.
    fn release(&self, _range: Range<usize>) {}
}

impl Memory for &[u8] {}

impl Memory for Vec<u8> {}

#[expect(unsafe_code)]
pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the map is read-only and only ever seen as bytes, which are checked like any other
    // input. Like every program that maps files, we rely on no one changing the file meanwhile.
    unsafe { Mmap::map(file) }
}

impl Memory for Mmap {
    /// Unmaps the pages, or resident memory would grow to the size of the file.
    fn release(&self, range: Range<usize>) {
        // Each call interrupts the other cores, so pages go in large steps.
        const STEP: usize = 32 << 20;
        let steps = range.start / STEP * STEP..range.end / STEP * STEP;
        if !steps.is_empty() {
            os::release(self, steps);
        }
    }
}

/// One chunk's bytes. Chunks are dropped after they settle, when all earlier ones have been read.
pub(super) struct Slice<'a> {
    pub memory: Arc<dyn Memory + 'a>,
    pub range: Range<usize>,
}

impl Slice<'_> {
    /// Maps the pages ahead of the reader, whose prefetches would come to nothing otherwise.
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
