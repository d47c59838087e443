use anyhow::Result;
use clap::ValueEnum;

use super::boards::BoardArgs;
use crate::{
    bridge::{DealFormat, Reader},
    cli::host::{CommandOutput, Host},
};

/// Double-dummy tricks and par of every deal
///
/// Rows have the columns of `deals`, then the tricks of each declarer in each strain from north_nt to
/// west_clubs, par (North-South's score) and par_contracts. A board needs three known hands. A deal
/// takes about 0.2 s of one core, and each thread up to 300 MB.
#[derive(clap::Args)]
#[command(mut_arg("opens", |opens| opens.hide(true)))]
#[command(mut_arg("column", |column| column.help("Add a column, such as 'game=score(3NT, south)'; the default format is then csv. Repeatable")))]
#[command(after_help = "Example:\n  handmill bridge solve club-night.pbn -o hand-records.html")]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs<Layout>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    /// A table for each board, to read; the default
    Text,
    /// Portable Bridge Notation, with the tags OptimumScore and OptimumResultTable
    Pbn,
    /// Hand records to print, each with its table
    Html,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let question = self.boards.question.load(host, self.boards.query()?)?;
        let boards = self.boards.read(host, Reader::whole_boards)?;
        let solutions = question.solutions();
        let output =
            self.boards.write(host, boards, &solutions, |layout, boards, out| match layout {
                None | Some(Layout::Text) => solutions.write_text(boards, out),
                Some(Layout::Pbn) => solutions.write(boards, DealFormat::Pbn, out),
                Some(Layout::Html) => solutions.write(boards, DealFormat::Html, out),
            })?;
        self.boards.question.note_if_none(host, solutions.count());
        Ok(output)
    }
}
