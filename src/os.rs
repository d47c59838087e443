//! The calls that only some systems have.

use std::fs::File;

/// Standard input as a file, which can be mapped if it was redirected from one.
pub(crate) fn stdin_file() -> Option<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}

/// Lets a pipe hold more, so that its two ends take turns less often. Other files stay as they are.
pub(crate) fn widen_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    let _only_a_wish = rustix::pipe::fcntl_setpipe_size(_file, 1 << 20);
}
