use anyhow::Result;
use handmill::{
    bulk::RowFormat,
    mahjong::{self, ShantenOptions},
};

use crate::cli::{input::InputArgs, output::OutputArgs};

/// How far every hand is from a win, and which tiles help
///
/// Reads one hand of 3n+1 or 3n+2 tiles on each line, such as `123m406p789s1122z`, or with melds
/// `123m406p11z [789s] (7777z)`. Shanten -1 is a win, and 0 is ready. CSV and JSONL have the columns
/// case, hand, shanten, standard, seven_pairs and thirteen_orphans.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong shanten hands.txt --useful -o best.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,

    /// Add the best discard, the useful tiles and their live copies: the columns discard, useful
    /// and useful_count
    #[arg(long)]
    useful: bool,
    #[command(flatten)]
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let options = ShantenOptions { useful: self.useful, ..Default::default() };
        let hands = self.input.cases(|format, inputs| mahjong::Reader { format }.hands(inputs));
        self.output.rows(&self.input.paths(), hands, |hands, format, out| {
            mahjong::write_shanten(hands, options, format, out)
        })
    }
}
