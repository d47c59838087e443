use anyhow::Result;
use handmill::{bulk::RowFormat, mahjong};

use super::options::PlayArgs;
use crate::cli::{input::InputArgs, output::OutputArgs};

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
        let walls = self.input.cases(|format, inputs| mahjong::Reader { format }.walls(inputs));
        self.output.rows(&self.input.paths(), walls, |walls, format, out| {
            mahjong::write_plays(walls, self.play.options(), format, out)
        })
    }
}
