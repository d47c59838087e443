use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;

use super::{exit::UsageError, host::Host};
use crate::bulk::{Cases, Input};

/// Something that a command reads.
#[derive(Clone, Copy)]
pub enum InputPath<'a> {
    Stdin,
    File(&'a Path),
}

/// What every command that reads cases takes. `F` are its game's notations.
#[derive(clap::Args)]
pub struct InputArgs<F: ValueEnum + Send + Sync + 'static> {
    /// Files or folders to read, as one sequence of cases; none, or `-`, is standard input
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
    /// Whether there are files, or cases from an embedder.
    pub fn is_given(&self, host: &Host<'_>) -> bool {
        !self.files.is_empty() || host.embedder(|embedder| embedder.cases.is_some()) == Some(true)
    }

    pub fn paths(&self, host: &Host<'_>) -> Vec<InputPath<'_>> {
        if self.files.is_empty() && !host.is_embedded() {
            return vec![InputPath::Stdin];
        }
        let paths = self.files.iter();
        paths
            .map(|file| if file == "-" { InputPath::Stdin } else { InputPath::File(file) })
            .collect()
    }

    /// The notation that was named, if any, and the inputs.
    pub fn inputs<'a>(&self, host: &Host<'a>) -> Result<(Option<F>, Vec<Input<'a>>)> {
        let input = |path| match path {
            InputPath::Stdin => Input::stdin(),
            InputPath::File(path) => Input::path(path),
        };
        let mut inputs: Vec<_> = self.paths(host).into_iter().map(input).collect();
        let cases = host.embedder(|embedder| embedder.cases.take()).flatten();
        if cases.is_some() != inputs.is_empty() {
            return Err(UsageError("give either cases or files".to_owned()).into());
        }
        inputs.extend(cases);
        Ok((self.input_format.clone(), inputs))
    }

    pub fn cases<'c, C>(
        &self,
        host: &'c Host<'_>,
        read: impl FnOnce(Option<F>, Vec<Input<'c>>) -> Cases<'c, C>,
    ) -> Result<Cases<'c, C>> {
        let (format, inputs) = self.inputs(host)?;
        Ok(self.configure(host, read(format, inputs)))
    }

    pub fn configure<'c, C>(&self, host: &'c Host<'_>, cases: Cases<'c, C>) -> Cases<'c, C> {
        let cases = cases.skip_invalid(self.skip_invalid).on_note(|note| host.note(note));
        let is_small = host.embedder(|embedder| embedder.is_small) == Some(true);
        if is_small { cases.on_this_thread() } else { cases }
    }
}
