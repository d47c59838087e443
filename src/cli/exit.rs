//! Messages on standard error, and the exit status.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use super::progress;
use crate::bulk;

/// A command line that asks for something impossible.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

pub fn status(result: anyhow::Result<()>) -> u8 {
    let Err(error) = result else { return 0 };
    // Whoever closed the pipe has all the output that they want.
    if matches!(error.downcast_ref(), Some(bulk::Error::Write(cause)) if cause.kind() == ErrorKind::BrokenPipe)
    {
        return 0;
    }
    self::error(format_args!("{error:#}"));
    if error.is::<UsageError>() { 2 } else { 1 }
}

pub fn error(message: impl Display) {
    progress::clear();
    say("error", message);
}

pub fn note(message: impl Display) {
    say("note", message);
}

fn say(label: &str, message: impl Display) {
    progress::suspend(|| {
        // There is nowhere to report a failure.
        let _ = io::stderr().write_all(format!("{label}: {message}\n").as_bytes());
    });
}
