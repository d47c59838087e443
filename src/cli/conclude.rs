//! What there is to say at the end of a run.

use std::io::ErrorKind;

use anyhow::{Result, anyhow};

use super::{exit::UsageError, host::Host};
use crate::{
    bridge::{Hand, HandError},
    bulk::{self, Summary},
    mahjong::{LogError, TileError, Tiles},
};

/// Tells the user what a run skipped, or what may be behind its error.
pub fn conclude<T>(host: &Host<'_>, run: Result<(T, Summary), bulk::Error>) -> Result<T> {
    host.end_progress();
    let (result, summary) = run.map_err(|error| {
        match (
            other_game(&error).or_else(|| hand_as_file(&error).filter(|_| !host.is_embedded())),
            error,
        ) {
            (_, error @ bulk::Error::RepeatedColumn(_)) => UsageError(error.to_string()).into(),
            (Some(hint), error) => anyhow!("{error}; {hint}"),
            (None, error) => error.into(),
        }
    })?;
    match summary.skipped {
        0 => {}
        1 => host.note("skipped 1 invalid case"),
        skipped => host.note(format_args!("skipped {skipped} invalid cases")),
    }
    Ok(result)
}

fn hand_as_file(error: &bulk::Error) -> Option<&'static str> {
    let bulk::Error::Read { input, cause } = error else { return None };
    let is_hand = input.parse::<Hand>().is_ok() || input.parse::<Tiles<_, _>>().is_ok();
    (is_hand && cause.kind() == ErrorKind::NotFound)
        .then_some("a hand goes to standard input, as in `echo HAND | handmill ...`")
}

/// The games know nothing of each other, so only here can one recognise the other's file.
fn other_game(error: &bulk::Error) -> Option<&'static str> {
    let bulk::Error::Invalid(diagnostic) = error else { return None };
    let start = diagnostic.context.trim_start();
    if !diagnostic.cause.is::<LogError>()
        && ["<mjloggm", "{\"type\""].iter().any(|log| start.starts_with(log))
    {
        Some(
            "this is a game log, which `handmill mahjong score`, `review` and `stats` read without --keep, and only if every input is a log",
        )
    } else if diagnostic.cause.is::<HandError>()
        && diagnostic.context.lines().any(|line| line.parse::<Tiles<_, _>>().is_ok())
    {
        Some("this is a mahjong file, for `handmill mahjong`")
    } else if diagnostic.cause.is::<TileError>()
        && diagnostic.context.lines().any(|line| line.parse::<Hand>().is_ok())
    {
        Some("this is a bridge file, for `handmill bridge`")
    } else {
        None
    }
}
