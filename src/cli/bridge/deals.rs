use anyhow::Result;

use super::boards::{BoardArgs, Notation, ShowArgs};
use crate::cli::host::{CommandOutput, Host};

/// The boards of files: picked, converted, or with columns of your own
///
/// Each board keeps its number, dealer and vulnerability. Auctions, play, results, names and comments
/// are not carried over. Rows have the columns case, board, dealer, vulnerable and deal, and then yours.
#[derive(clap::Args)]
#[command(mut_arg("opens", |opens| opens.hide(true)))]
#[command(
    after_help = "Example:\n  handmill bridge deals season.pbn --where 'ns(hcp) >= 31' -o slams.html"
)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs<Notation>,
    #[command(flatten)]
    show: ShowArgs,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let question = self.boards.question.load(host, self.show.query(self.boards.query()?))?;
        let boards =
            self.boards.read(host, |reader, inputs| question.read_boards(reader, inputs))?;
        let picks = question.picks();
        let output = self.boards.write(host, boards, &picks, |notation, boards, out| {
            picks.write(boards, notation.unwrap_or(Notation::Pbn).into(), out)
        })?;
        self.boards.question.note_if_none(host, picks.count());
        Ok(output)
    }
}
