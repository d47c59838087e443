use anyhow::Result;
use handmill::{mahjong, report::ReportFormat};

use crate::cli::output::OutputArgs;

/// Exact odds: a seat's chance of a win by each turn, and shanten as dealt
///
/// Row k of win_by_turn counts the sets of 13+k tiles that contain a win. shanten13 and shanten14
/// count the hands of that many tiles.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong odds --format csv")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.report(&[], || Ok(mahjong::odds()))
    }
}
