//! What the commands that write rows share.

use std::io::Write;

use anyhow::Result;
use clap::{ValueEnum, builder::PossibleValue};

use super::{
    conclude::conclude,
    destination::Destination,
    exit::Usage,
    format::Formats,
    host::{Answer, Host},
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

    /// The rows of `cases`, which are read from `inputs`.
    pub fn write<A: Analysis>(
        &self,
        host: &Host<'_>,
        (inputs, cases): (&[InputPath<'_>], Cases<'_, A::Case>),
        analysis: &A,
    ) -> Result<Answer> {
        let (destination, format) = (&self.output.destination, self.output.format()?);
        write(host, (destination, format), inputs, || Ok(cases.keep(&self.keep.keep)), analysis)
    }
}

/// Writes the rows of `cases`, or keeps them for an embedder that has named no format and no file.
pub fn write<'c, A: Analysis>(
    host: &Host<'_>,
    (destination, format): (&Destination, Option<RowFormat>),
    inputs: &[InputPath<'_>],
    cases: impl FnOnce() -> Result<Cases<'c, A::Case>>,
    analysis: &A,
) -> Result<Answer> {
    if format.is_none() && destination.is_memory(host) {
        return conclude(host, cases()?.table(analysis)).map(Answer::Table);
    }
    let format = format.unwrap_or_default();
    destination.write_rows(host, format, inputs, |out| {
        let summary = destination.watch(host, cases()?).write(analysis, format, out);
        conclude(host, summary.map(|summary| ((), summary)))
    })
}

impl Destination {
    /// As [`write`](Self::write), for rows in a `format` that may not be text.
    pub fn write_rows(
        &self,
        host: &Host<'_>,
        format: RowFormat,
        inputs: &[InputPath<'_>],
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<Answer> {
        if format == RowFormat::Parquet {
            self.check_binary(host)?;
        }
        Ok(match self.write(host, inputs, write)? {
            Answer::Text(by_chance) if format == RowFormat::Parquet => {
                Answer::Bytes(by_chance.into())
            }
            answer => answer,
        })
    }
}

/// A format of a command that writes cases: one of a game's notations `N`, or rows with columns.
#[derive(Clone, Copy)]
pub enum GenFormat<N> {
    /// `None` is the usual one.
    Notation(Option<N>),
    /// `None` is an embedder's table.
    Rows(Option<RowFormat>),
}

impl<N: ValueEnum + Copy + Send + Sync + 'static> OutputArgs<GenFormat<N>> {
    pub fn format_or_usual(&self, host: &Host<'_>) -> Result<GenFormat<N>> {
        let is_memory = self.destination.is_memory(host);
        let usual = if is_memory { GenFormat::Rows(None) } else { GenFormat::Notation(None) };
        Ok(self.format()?.unwrap_or(usual))
    }

    /// Like [`format_or_usual`](Self::format_or_usual), but extra `columns` or `keep` make CSV the
    /// default, and rule out the notations.
    pub fn format_with_columns(
        &self,
        host: &Host<'_>,
        columns: &[String],
        keep: &KeepArgs,
    ) -> Result<GenFormat<N>> {
        match self.format_or_usual(host)? {
            format if columns.is_empty() && keep.keep.is_empty() => Ok(format),
            GenFormat::Notation(None) => Ok(GenFormat::Rows(Some(RowFormat::Csv))),
            GenFormat::Notation(_) => Err(Usage(
                "only csv, tsv, jsonl and parquet have room for --column and --keep".to_owned(),
            )
            .into()),
            rows => Ok(rows),
        }
    }
}

impl<N: ValueEnum + Copy + Send + Sync + 'static> Formats for GenFormat<N> {
    fn all() -> impl Iterator<Item = (Self, PossibleValue)> {
        let notations = N::value_variants().iter().filter_map(|&notation| {
            Some((Self::Notation(Some(notation)), notation.to_possible_value()?))
        });
        let with_columns = RowFormat::all().filter(|(format, _)| *format != RowFormat::Text);
        notations.chain(with_columns.map(|(format, name)| (Self::Rows(Some(format)), name)))
    }
}
