use anyhow::Result;
use handmill::{bulk::RowFormat, mahjong};

use crate::cli::{input::InputArgs, output::OutputArgs};

/// Every discard of every hand, ranked
///
/// Reads hands as `shanten` does, and writes a row for each discard, the best first. Discards that
/// leave the same shanten and as many live useful tiles share a rank. CSV and JSONL have the
/// columns case, hand, rank, shanten, discard, useful and useful_count.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong discards hands.txt -o ranked.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,
    #[command(flatten)]
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let hands = self.input.cases(|format, inputs| mahjong::Reader { format }.hands(inputs));
        self.output.rows(&self.input.paths(), hands, |hands, format, out| {
            mahjong::write_discards(hands, format, out)
        })
    }
}
