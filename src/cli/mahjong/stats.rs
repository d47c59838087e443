use anyhow::Result;

use super::options::{PlayArgs, reader};
use crate::{
    cli::{
        conclude::conclude,
        exit::Usage,
        host::{Answer, Host},
        output::OutputArgs,
        random::SampleArgs,
    },
    mahjong::{self, HandSize, PlayOptions, Tiles},
    report::ReportFormat,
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
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        let (input, options) = (&self.sample.input, self.play.options());
        self.output.report(host, &self.sample.paths(host), || {
            let cases = match (self.sample.run(host)?, self.tiles) {
                (Some(run), Some(size)) => Tiles::Hands(mahjong::random_hands(run, size)),
                (Some(run), None) => Tiles::Walls(mahjong::random_walls(run)),
                (None, _) => input.read(host, |format, inputs| reader(format).either(inputs))?,
            };
            conclude(
                host,
                match cases {
                    Tiles::Walls(walls) => {
                        mahjong::wall_stats(host.watch(input.configure(host, walls)), options)
                    }
                    Tiles::Hands(hands) if options == PlayOptions::default() => {
                        mahjong::hand_stats(host.watch(input.configure(host, hands)))
                    }
                    Tiles::Hands(_) => Err(Usage(
                        "--seats and --dead-wall are for walls, but the input holds hands"
                            .to_owned(),
                    ))?,
                },
            )
        })
    }
}
