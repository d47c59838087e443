use std::{fs::File, io, ops::Range};

use memmap2::Mmap;

pub(crate) fn stdin_file() -> Option<File> {
    None
}

pub(crate) fn widen_pipe(_: &File) {}

/// A whole file, mapped read-only. Windows lets no one truncate it meanwhile.
pub(crate) struct Map(Mmap);

impl Map {
    #[expect(unsafe_code)]
    pub(crate) fn new(file: &File) -> io::Result<Self> {
        // SAFETY: the map is read-only and only ever seen as bytes, which are checked like any
        // other input.
        unsafe { Mmap::map(file) }.map(Self)
    }

    pub(crate) fn has_faulted(&self) -> bool {
        false
    }

    pub(crate) fn release(&self, _: Range<usize>) {}
}

impl AsRef<[u8]> for Map {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[cfg(feature = "cli")]
pub fn widen_stdout() {}

#[cfg(feature = "cli")]
pub fn on_signal<G>(_: impl FnOnce(super::Signal) -> G + Send + 'static) -> io::Result<()> {
    Ok(())
}
