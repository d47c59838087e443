use anyhow::Result;

use super::options::TableArgs;
use crate::{
    cli::{
        cache::Cache,
        host::{CommandOutput, Host},
        input::InputArgs,
        rows::RowArgs,
    },
    mahjong::{self, Discards},
};

/// Every discard of every hand, ranked
///
/// Reads hands as `shanten` does, and writes a row for each discard, the best first. Discards that
/// leave the same shanten and as many live useful tiles share a rank. Formats other than text have the
/// columns case, hand, rank, shanten, discard, useful and useful_count.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong discards hands.txt -o ranked.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[arg(skip)]
    discards: Cache<Discards>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let discards = self.discards.get(None, |_| Ok(Discards::default()))?;
        let hands =
            self.input.cases(host, |format, inputs| self.table.reader(format).hands(inputs))?;
        self.rows.write(host, &self.input.paths(host), hands, &*discards)
    }
}
