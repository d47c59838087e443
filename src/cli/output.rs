use anyhow::Result;

use super::{
    destination::Destination,
    exit::UsageError,
    format::{self, Formats},
    host::{CommandOutput, Host},
    input::InputPath,
};
use crate::report::{Report, ReportFormat};

/// Where a command's results go, and in which of its formats `F`.
#[derive(clap::Args)]
pub struct OutputArgs<F: Formats> {
    #[command(flatten)]
    pub destination: Destination,

    /// The output's format [default: what its extension names, or else the usual one]
    #[arg(long, ignore_case = true, display_order = 91, value_parser = F::parser())]
    format: Option<F>,
}

impl<F: Formats> OutputArgs<F> {
    /// The format that the user has chosen, one way or another.
    pub fn format(&self) -> Result<Option<F>, UsageError> {
        format::choose(self.format, self.destination.path())
    }
}

impl OutputArgs<ReportFormat> {
    pub fn report(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        make: impl FnOnce() -> Result<Report>,
    ) -> Result<CommandOutput> {
        self.destination.report(host, inputs, self.format()?, make)
    }
}
