use anyhow::Result;
use handmill::{
    mahjong::{self, HandSize, PlayOptions, Tiles},
    report::ReportFormat,
};

use super::options::PlayArgs;
use crate::cli::{
    conclude::conclude_with, exit::Usage, output::OutputArgs, progress::watch, random::SampleArgs,
};

/// How often each seat wins, at which turn and in which forms; or the shanten of hands
///
/// Files may hold walls or hands. Where exact odds are known, they stand beside the counts, and a
/// chi-square test says whether the tiles look fairly shuffled.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong stats --random 10M --seats -o report.html")]
pub struct Args {
    #[command(flatten)]
    sample: SampleArgs<mahjong::InputFormat>,

    /// Make random hands of this many tiles instead of walls
    #[arg(long, requires = "count", conflicts_with_all = ["seats", "dead_wall"])]
    tiles: Option<HandSize>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (input, options) = (&self.sample.input, self.play.options());
        self.output.report(&self.sample.paths(), || {
            let cases = match (self.sample.run()?, self.tiles) {
                (Some(run), Some(size)) => Tiles::Hands(mahjong::random_hands(run, size)),
                (Some(run), None) => Tiles::Walls(mahjong::random_walls(run)),
                (None, _) => input.read(|format, inputs| mahjong::Reader { format }.either(inputs)),
            };
            conclude_with(match cases {
                Tiles::Walls(walls) => mahjong::wall_stats(watch(input.configure(walls)), options),
                Tiles::Hands(hands) if options == PlayOptions::default() => {
                    mahjong::hand_stats(watch(input.configure(hands)))
                }
                Tiles::Hands(_) => Err(Usage(
                    "--seats and --dead-wall are for walls, but the input holds hands".to_owned(),
                ))?,
            })
        })
    }
}
