//! What the commands that write rows share.

use anyhow::Result;

use super::{
    conclude::conclude,
    destination::Destination,
    host::{CommandOutput, Host},
    input::InputPath,
    output::OutputArgs,
};
use crate::bulk::{Analysis, Cases, RowFormat};

#[derive(clap::Args)]
pub struct KeepArgs {
    /// Copy these columns of a sheet or a Parquet file into the rows, before all others
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', display_order = 89)]
    pub keep: Vec<String>,
}

#[derive(clap::Args)]
pub struct RowArgs {
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    output: OutputArgs<RowFormat>,
}

impl RowArgs {
    pub fn keeps_columns(&self) -> bool {
        !self.keep.keep.is_empty()
    }

    /// Writes the rows of `cases`, which are read from `inputs`.
    pub fn write<A: Analysis>(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        cases: Cases<'_, A::Case>,
        analysis: &A,
    ) -> Result<CommandOutput> {
        let (destination, format) = (&self.output.destination, self.output.format()?);
        write_or_collect(
            host,
            destination,
            format,
            inputs,
            || Ok(cases.keep(&self.keep.keep)),
            analysis,
        )
    }
}

/// Writes the rows of `cases`, or keeps them for an embedder that has named no format and no file.
pub fn write_or_collect<'c, A: Analysis>(
    host: &Host<'_>,
    destination: &Destination,
    format: Option<RowFormat>,
    inputs: &[InputPath<'_>],
    cases: impl FnOnce() -> Result<Cases<'c, A::Case>>,
    analysis: &A,
) -> Result<CommandOutput> {
    if format.is_none() && destination.is_memory(host) {
        return conclude(host, cases()?.table(analysis)).map(CommandOutput::Table);
    }
    let format = format.unwrap_or_default();
    destination.with_row_writer(host, format, inputs, |out| {
        let summary = destination.watch(host, cases()?).write(analysis, format, out);
        conclude(host, summary.map(|summary| ((), summary)))
    })
}
