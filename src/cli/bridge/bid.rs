use anyhow::Result;
use handmill::{bridge, bulk::RowFormat};

use super::seat::SeatArgs;
use super::system::FilterArgs;
use crate::cli::{
    input::{self, InputArgs},
    output::OutputArgs,
};

/// The opening bid of every hand
///
/// Reads PBN and LIN files, or a hand on each line: `SA S2 HK ...`, `A2.KJT92.3.KQ743` or
/// `SA2HKJT92D3CKQ743`. CSV and JSONL have the columns case, board, seat, hand, hcp, shape, rule
/// and bid.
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
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let system = self.filter.load()?;
        let format = self.output.format()?.unwrap_or_default();
        self.output.destination.write(&self.filter.system.beside(self.input.paths()), |out| {
            input::conclude(bridge::write_bids(
                self.output.destination.watch(
                    self.input
                        .cases(|inputs| self.seat.reader(self.input.input_format).hands(inputs)),
                ),
                &system,
                format,
                out,
            ))
        })
    }
}
