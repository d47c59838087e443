//! Every call that only some systems have. Elsewhere handmill does the same work without them.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

#[cfg(feature = "cli")]
pub use system::{on_stop, widen_stdout};
pub(crate) use system::{release, stdin_file, widen_pipe};

/// Why the process is about to end.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    #[error("terminated")]
    Terminated,
    #[error("an input file was truncated, or its disk failed, while it was being read")]
    InputShrank,
}
