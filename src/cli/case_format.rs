use anyhow::Result;
use clap::{ValueEnum, builder::PossibleValue};

use super::{exit::UsageError, format::Formats, host::Host, output::OutputArgs, rows::KeepArgs};
use crate::bulk::RowFormat;

/// A format of a command that writes cases: one of a game's notations `N`, or rows with columns.
#[derive(Clone, Copy)]
pub enum CaseFormat<N> {
    /// `None` is the command's default notation.
    Notation(Option<N>),
    /// `None` is an embedder's table.
    Rows(Option<RowFormat>),
}

impl<N: ValueEnum + Copy + Send + Sync + 'static> OutputArgs<CaseFormat<N>> {
    pub fn format_or_usual(&self, host: &Host<'_>) -> Result<CaseFormat<N>> {
        let is_memory = self.destination.is_memory(host);
        let usual = if is_memory { CaseFormat::Rows(None) } else { CaseFormat::Notation(None) };
        Ok(self.format()?.unwrap_or(usual))
    }

    /// Like [`format_or_usual`](Self::format_or_usual), but extra `columns` or `keep` make CSV the
    /// default, and rule out the notations.
    pub fn format_with_columns(
        &self,
        host: &Host<'_>,
        columns: &[String],
        keep: &KeepArgs,
    ) -> Result<CaseFormat<N>> {
        match self.format_or_usual(host)? {
            format if columns.is_empty() && keep.keep.is_empty() => Ok(format),
            CaseFormat::Notation(None) => Ok(CaseFormat::Rows(Some(RowFormat::Csv))),
            CaseFormat::Notation(_) => Err(UsageError(
                "only csv, tsv, jsonl and parquet have room for --column and --keep".to_owned(),
            )
            .into()),
            rows => Ok(rows),
        }
    }
}

impl<N: ValueEnum + Copy + Send + Sync + 'static> Formats for CaseFormat<N> {
    fn all() -> impl Iterator<Item = (Self, PossibleValue)> {
        let notations = N::value_variants().iter().filter_map(|&notation| {
            Some((Self::Notation(Some(notation)), notation.to_possible_value()?))
        });
        let with_columns = RowFormat::all().filter(|(format, _)| *format != RowFormat::Text);
        notations.chain(with_columns.map(|(format, name)| (Self::Rows(Some(format)), name)))
    }
}
