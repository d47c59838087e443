use std::{fs::File, ops::Range};

use memmap2::Mmap;

pub(crate) fn stdin_file() -> Option<File> {
    None
}

pub(crate) fn widen_pipe(_: &File) {}

pub(crate) fn release(_: &Mmap, _: Range<usize>) {}

#[cfg(feature = "cli")]
pub fn widen_stdout() {}

#[cfg(feature = "cli")]
pub fn on_stop<G>(_: impl FnOnce(super::Stop) -> G + Send + 'static) -> std::io::Result<()> {
    Ok(())
}
