use anyhow::Result;
use handmill::mahjong::{self, HandSize, TileFormat};

use crate::cli::{conclude::conclude, output::OutputArgs, random::GenArgs};

/// Random walls or hands
///
/// Walls are in the contest's notation, below their count line, and hands in mpsz, unless --format
/// says otherwise. A seed gives the same cases on any machine, and a shorter run is the start of a
/// longer one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong gen -n 1M --seed 7 -o walls.txt")]
pub struct Args {
    #[command(flatten)]
    random: GenArgs,

    /// Make hands of this many tiles instead of walls
    #[arg(long)]
    tiles: Option<HandSize>,
    #[command(flatten)]
    output: OutputArgs<TileFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (format, output) = (self.output.format()?, &self.output.destination);
        output.write(&[], |out| {
            let run = self.random.run()?;
            conclude(match self.tiles {
                Some(size) => mahjong::write_hands(
                    output.watch(mahjong::random_hands(run, size)),
                    format.unwrap_or(TileFormat::Mpsz),
                    out,
                ),
                None => mahjong::write_walls(
                    output.watch(mahjong::random_walls(run)),
                    format.unwrap_or(TileFormat::Contest),
                    out,
                ),
            })
        })
    }
}
