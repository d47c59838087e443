use anyhow::Result;
use handmill::{bulk::RowFormat, mahjong};

use super::options::PlayArgs;
use crate::cli::{
    input::{self, InputArgs},
    output::OutputArgs,
};

/// Who wins every wall, and when
///
/// Reads one wall of 136 tiles on each line, as `1N 9B EH ...` or `1m9p1z...`, below an optional
/// count line. Every seat knows the wall and discards perfectly. CSV and JSONL have the columns
/// case, seat, turn and forms.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong play walls.txt --format csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs<RowFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let format = self.output.format()?.unwrap_or_default();
        self.output.destination.write(&self.input.paths(), |out| {
            input::conclude(mahjong::write_plays(
                self.output.destination.watch(self.input.cases(|inputs| {
                    mahjong::Reader { format: self.input.input_format }.walls(inputs)
                })),
                self.play.options(),
                format,
                out,
            ))
        })
    }
}
