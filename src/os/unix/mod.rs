mod map;
#[cfg(feature = "cli")]
mod signals;

use std::{fs::File, io, os::fd::AsFd};

pub(crate) use map::Map;
#[cfg(feature = "cli")]
pub use signals::on_signal;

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
