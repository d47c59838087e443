//! What the commands that write boards share.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;

use super::question::{QuestionArgs, SituationArgs};
use crate::{
    bridge::{Board, DealFormat, InputFormat, Query, Reader, Seat, Unit},
    bulk::{self, Analysis, Cases, Input, Summary},
    cli::{
        case_format::CaseFormat,
        conclude::conclude,
        host::{CommandOutput, Host},
        input::InputArgs,
        output::OutputArgs,
        rows::{self, KeepArgs},
    },
};

/// The arguments of a command that reads boards, and writes them as rows or in a notation `N`.
#[derive(clap::Args)]
pub struct BoardArgs<N: ValueEnum + Copy + Send + Sync + 'static> {
    #[command(flatten)]
    input: InputArgs<InputFormat>,
    #[command(flatten)]
    pub question: QuestionArgs,

    /// Add a column, such as 'points=ns(hcp)'; the default format is then csv. Repeatable
    #[arg(long, value_name = "[NAME=]EXPRESSION", allow_hyphen_values = true)]
    column: Vec<String>,
    #[command(flatten)]
    situation: SituationArgs,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    output: OutputArgs<CaseFormat<N>>,
}

impl<N: ValueEnum + Copy + Send + Sync + 'static> BoardArgs<N> {
    pub fn query(&self) -> Result<Query> {
        self.situation.refuse_cycle()?;
        Ok(Query { unit: Unit::Deal, quantities: self.column.clone(), ..self.situation.query() })
    }

    pub fn read<'c>(
        &self,
        host: &'c Host<'_>,
        read: impl FnOnce(Reader, Vec<Input<'c>>) -> Cases<'c, Board>,
    ) -> Result<Cases<'c, Board>> {
        self.input
            .cases(host, |format, inputs| read(Reader { format, ..Reader::default() }, inputs))
    }

    /// Writes the rows of `analysis`, or calls `write_notation` if the format is a notation.
    pub fn write<'c>(
        &self,
        host: &Host<'_>,
        boards: Cases<'c, Board>,
        analysis: &impl Analysis<Case = Board>,
        write_notation: impl FnOnce(
            Option<N>,
            Cases<'c, Board>,
            &mut (dyn Write + Send),
        ) -> Result<Summary, bulk::Error>,
    ) -> Result<CommandOutput> {
        let inputs = &[self.input.paths(host), self.question.system.input_paths()].concat();
        let output = &self.output.destination;
        match self.output.format_with_columns(host, &self.column, &self.keep)? {
            CaseFormat::Rows(format) => {
                let boards = || Ok(boards.keep(&self.keep.keep));
                rows::write_or_collect(host, output, format, inputs, boards, analysis)
            }
            CaseFormat::Notation(notation) => output.with_writer(host, inputs, |out| {
                let summary = write_notation(notation, output.watch(host, boards), out);
                conclude(host, summary.map(|summary| ((), summary)))
            }),
        }
    }
}

#[derive(clap::Args)]
pub struct ShowArgs {
    /// Turn board k clockwise by k - 1 seats, with its dealer and vulnerability, so that every player
    /// gets the key hand. Expressions see it before it is turned
    #[arg(long)]
    rotate: bool,

    /// Write only this player's hands: north, east, south or west
    #[arg(long)]
    seat: Option<Seat>,
}

impl ShowArgs {
    pub fn is_given(&self) -> bool {
        self.rotate || self.seat.is_some()
    }

    pub fn query(&self, query: Query) -> Query {
        Query { rotate: self.rotate, seat: self.seat, ..query }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Notation {
    /// Portable Bridge Notation; the default
    Pbn,
    /// Bridge Base Online's notation
    Lin,
    /// North, East, South and West on one line
    Dotted,
    /// Hand records to print
    Html,
}

impl From<Notation> for DealFormat {
    fn from(notation: Notation) -> Self {
        match notation {
            Notation::Pbn => Self::Pbn,
            Notation::Lin => Self::Lin,
            Notation::Dotted => Self::Dotted,
            Notation::Html => Self::Html,
        }
    }
}
