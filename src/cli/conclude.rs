//! What there is to say at the end of a run.

use anyhow::{Result, anyhow};
use handmill::{
    bridge::{Hand, HandError},
    bulk::{self, Summary},
    mahjong::{TileError, Tiles},
};

use super::{exit::note, progress};

/// Tells the user what a run skipped, or what may be behind its error.
pub fn conclude(run: Result<Summary, bulk::Error>) -> Result<()> {
    conclude_with(run.map(|summary| ((), summary)))
}

/// [`conclude`] for a run with a result.
pub fn conclude_with<T>(run: Result<(T, Summary), bulk::Error>) -> Result<T> {
    progress::clear();
    let (result, summary) = run.map_err(|error| match other_game(&error) {
        Some(hint) => anyhow!("{error}; {hint}"),
        None => error.into(),
    })?;
    match summary.skipped {
        0 => {}
        1 => note("skipped 1 invalid case"),
        skipped => note(format_args!("skipped {skipped} invalid cases")),
    }
    Ok(result)
}

/// The games know nothing of each other, so only here can one recognise the other's file.
fn other_game(error: &bulk::Error) -> Option<&'static str> {
    let bulk::Error::Invalid(fault) = error else { return None };
    if fault.cause.is::<HandError>()
        && fault.context.lines().any(|line| line.parse::<Tiles<_, _>>().is_ok())
    {
        Some("this is a mahjong file, for `handmill mahjong`")
    } else if fault.cause.is::<TileError>()
        && fault.context.lines().any(|line| line.parse::<Hand>().is_ok())
    {
        Some("this is a bridge file, for `handmill bridge`")
    } else {
        None
    }
}
