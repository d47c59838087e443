//! Messages on standard error, and the exit status.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use handmill::bulk;

use super::progress;

/// A command line that asks for something impossible.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub fn status(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // Whoever closed the pipe has all the output that they want.
    if matches!(error.downcast_ref(), Some(bulk::Error::Write(cause)) if cause.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    self::error(format_args!("{error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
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
        let _nowhere_to_report_it =
            io::stderr().write_all(format!("{label}: {message}\n").as_bytes());
    });
}
