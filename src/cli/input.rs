use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use handmill::{
    bridge::{Hand, HandError},
    bulk::{self, Cases, Input, Summary},
    mahjong::{TileError, Tiles},
};

use super::{exit::note, progress};

/// What every command that reads cases takes. `F` are its game's notations.
#[derive(clap::Args)]
pub struct InputArgs<F: ValueEnum + Send + Sync + 'static> {
    /// Files to read, as one sequence of cases; none, or `-`, is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// The notation of the input [default: recognised from the content]
    #[arg(long, value_name = "NOTATION", ignore_case = true)]
    pub input_format: Option<F>,

    /// Pass over invalid cases, which keep their numbers, instead of stopping at the first
    #[arg(long)]
    skip_invalid: bool,
}

impl<F: ValueEnum + Send + Sync + 'static> InputArgs<F> {
    /// The inputs in order; `None` is standard input.
    pub fn paths(&self) -> Vec<Option<&Path>> {
        let paths = self.files.iter().map(|file| Some(file.as_path()).filter(|&path| path != "-"));
        if self.files.is_empty() { vec![None] } else { paths.collect() }
    }

    pub fn cases<'a, C>(&self, read: impl FnOnce(Vec<Input<'a>>) -> Cases<'a, C>) -> Cases<'a, C> {
        self.configure(read(self.inputs()))
    }

    pub fn inputs<'a>(&self) -> Vec<Input<'a>> {
        self.paths().into_iter().map(|path| path.map_or_else(Input::stdin, Input::path)).collect()
    }

    pub fn configure<'a, C>(&self, cases: Cases<'a, C>) -> Cases<'a, C> {
        cases.skip_invalid(self.skip_invalid).on_note(note)
    }
}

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
