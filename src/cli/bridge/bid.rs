use anyhow::Result;

use super::{seat::SeatArgs, system::FilterArgs};
use crate::{
    bridge::{self, Bids},
    cli::{
        cache::Cache,
        host::{Answer, Host},
        input::InputArgs,
        rows::RowArgs,
    },
};

/// The opening bid of every hand
///
/// Reads a hand on each line (`SA S2 HK ...`, `A2.KJT92.3.KQ743` or `SA2HKJT92D3CKQ743`), PBN, LIN,
/// sheets with a header, Parquet, the printouts of other generators, and the files of dealing
/// machines. The other formats than text have the columns case, board, seat, hand, hcp, shape, rule and bid.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt -o bids.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<bridge::InputFormat>,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[arg(skip)]
    bids: Cache<Bids>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        let bids = self
            .bids
            .get(self.filter.system.read()?, |file| self.filter.compile(file).map(Bids))?;
        let inputs = [self.input.paths(host), self.filter.system.file()].concat();
        let hands =
            self.input.cases(host, |format, inputs| self.seat.reader(format).hands(inputs))?;
        self.rows.write(host, (&inputs, hands), &*bids)
    }
}
