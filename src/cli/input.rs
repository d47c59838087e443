use std::path::{Path, PathBuf};

use clap::ValueEnum;
use handmill::bulk::{Cases, Input};

use super::exit::note;

/// Something that a command reads.
#[derive(Clone, Copy)]
pub enum InputPath<'a> {
    Stdin,
    File(&'a Path),
}

/// What every command that reads cases takes. `F` are its game's notations.
#[derive(clap::Args)]
pub struct InputArgs<F: ValueEnum + Send + Sync + 'static> {
    /// Files to read, as one sequence of cases; none, or `-`, is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// The notation of the input [default: recognised from the content]
    #[arg(long, value_name = "NOTATION", ignore_case = true)]
    input_format: Option<F>,

    /// Pass over invalid cases, which keep their numbers, instead of stopping at the first
    #[arg(long)]
    skip_invalid: bool,
}

impl<F: ValueEnum + Send + Sync + 'static> InputArgs<F> {
    pub fn paths(&self) -> Vec<InputPath<'_>> {
        let paths = self
            .files
            .iter()
            .map(|file| if file == "-" { InputPath::Stdin } else { InputPath::File(file) });
        if self.files.is_empty() { vec![InputPath::Stdin] } else { paths.collect() }
    }

    /// Gives `read` the notation that was named, and the inputs.
    pub fn read<'a, T>(&self, read: impl FnOnce(Option<F>, Vec<Input<'a>>) -> T) -> T {
        let input = |path| match path {
            InputPath::Stdin => Input::stdin(),
            InputPath::File(path) => Input::path(path),
        };
        read(self.input_format.clone(), self.paths().into_iter().map(input).collect())
    }

    pub fn cases<'a, C>(
        &self,
        read: impl FnOnce(Option<F>, Vec<Input<'a>>) -> Cases<'a, C>,
    ) -> Cases<'a, C> {
        self.configure(self.read(read))
    }

    pub fn configure<'a, C>(&self, cases: Cases<'a, C>) -> Cases<'a, C> {
        cases.skip_invalid(self.skip_invalid).on_note(note)
    }
}
