#[cfg(feature = "cli")]
mod signals;

use std::{fs::File, io, ops::Range, os::fd::AsFd};

use memmap2::{Mmap, UncheckedAdvice};
#[cfg(feature = "cli")]
pub use signals::on_stop;

/// Standard input as a file, which can be mapped if it was redirected from one.
pub(crate) fn stdin_file() -> Option<File> {
    io::stdin().as_fd().try_clone_to_owned().ok().map(File::from)
}

/// Lets a pipe hold more, so that its two ends take turns less often. Other files stay as they are.
pub(crate) fn widen_pipe(_file: &impl AsFd) {
    #[cfg(target_os = "linux")]
    let _only_a_wish = rustix::pipe::fcntl_setpipe_size(_file, 1 << 20);
}

#[cfg(feature = "cli")]
pub fn widen_stdout() {
    widen_pipe(&io::stdout());
}

/// Takes the pages of `range` out of resident memory.
#[expect(unsafe_code)]
pub(crate) fn release(map: &Mmap, range: Range<usize>) {
    // SAFETY: the map is shared and backed by a file, so the pages keep their contents: a later
    // read would fault them back in.
    let _only_advice =
        unsafe { map.unchecked_advise_range(UncheckedAdvice::DontNeed, range.start, range.len()) };
}
