use anyhow::Result;
use handmill::{bridge, bulk::RowFormat};

use super::{seat::SeatArgs, system::FilterArgs};
use crate::cli::{input::InputArgs, output::OutputArgs};

/// The opening bid of every hand
///
/// Reads a hand on each line (`SA S2 HK ...`, `A2.KJT92.3.KQ743` or `SA2HKJT92D3CKQ743`), PBN, LIN,
/// sheets with a header, the printouts of other generators, and the files of dealing machines. CSV
/// and JSONL have the columns case, board, seat, hand, hcp, shape, rule and bid.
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
        let inputs = [self.input.paths(), self.filter.system.file()].concat();
        let hands = self.input.cases(|format, inputs| self.seat.reader(format).hands(inputs));
        self.output.rows(&inputs, hands, |hands, format, out| {
            bridge::write_bids(hands, &system, format, out)
        })
    }
}
