use anyhow::Result;
use handmill::{bridge, bulk::RowFormat};

use super::system::FilterArgs;
use crate::cli::{
    input::{self, InputArgs},
    output::OutputArgs,
};

/// The opening bid of every hand
///
/// Reads one hand on each line, such as `SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3`. CSV and JSONL
/// have the columns case, board, seat, hand, hcp, shape, rule and bid.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt -o bids.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let system = self.filter.load()?;
        let format = self.output.format()?.unwrap_or_default();
        self.output.destination.write(&self.filter.system.beside(self.input.paths()), |out| {
            input::conclude(bridge::write_bids(
                self.output.destination.watch(self.input.cases(bridge::read_hands)),
                &system,
                format,
                out,
            ))
        })
    }
}
