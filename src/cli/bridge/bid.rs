use anyhow::Result;
use handmill::{
    bridge::{self, System},
    bulk::RowFormat,
};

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
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let system = System::contest();
        let format = self.output.format()?.unwrap_or_default();
        self.output.write(&self.input.paths(), |out| {
            input::conclude(bridge::write_bids(
                self.output.watch(self.input.cases(bridge::read_hands)),
                &system,
                format,
                out,
            ))
        })
    }
}
