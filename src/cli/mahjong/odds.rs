use anyhow::Result;

use super::options::PlayersArgs;
use crate::{
    cli::{
        host::{CommandOutput, Host},
        output::OutputArgs,
    },
    mahjong,
    report::ReportFormat,
};

/// Exact odds: a seat's chance of a win by each turn, and shanten as dealt
///
/// Row k of win_by_turn counts the sets of 13+k tiles that contain a win. shanten13 and shanten14
/// count the hands of that many tiles. Three players have only those two.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong odds --format csv")]
pub struct Args {
    #[command(flatten)]
    players: PlayersArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        self.output.report(host, &[], || Ok(mahjong::odds_for(self.players.players)))
    }
}
