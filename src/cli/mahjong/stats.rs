use anyhow::Result;

use super::options::{PlayArgs, PlayersArgs, reader};
use crate::{
    bulk::{Error, Summary},
    cli::{
        conclude::conclude,
        exit::UsageError,
        host::{CommandOutput, Host},
        output::OutputArgs,
        random::SampleArgs,
    },
    mahjong::{self, HandSize, PlayOptions, Reader, Tiles},
    report::{Report, ReportFormat},
};

/// Who wins walls and how, the shanten of hands, or how logged games went
///
/// Files may hold walls, hands or game logs. Where exact odds are known, they stand beside the counts, and a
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
    players: PlayersArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        self.output
            .report(host, &self.sample.paths(host), || conclude(host, self.make_report(host)?))
    }

    fn make_report(&self, host: &Host<'_>) -> Result<Result<(Report, Summary), Error>> {
        let (input, players) = (&self.sample.input, self.players.players);
        let cases = match (self.sample.to_run(host)?, self.tiles) {
            (Some(run), Some(size)) => Tiles::Hands(mahjong::random_hands_for(run, size, players)),
            (Some(run), None) => Tiles::Walls(mahjong::random_walls(run)),
            (None, _) => {
                let (format, mut inputs) = input.inputs(host)?;
                if Reader::is_log_input(&mut inputs) {
                    self.players.check_walls()?;
                    self.refuse_wall_options("game logs")?;
                    return Ok(mahjong::round_stats(
                        host.watch(input.configure(host, mahjong::read_rounds(inputs))),
                    ));
                }
                Reader { players, ..reader(format) }.either(inputs)
            }
        };
        Ok(match cases {
            Tiles::Walls(walls) => {
                self.players.check_walls()?;
                mahjong::wall_stats(host.watch(input.configure(host, walls)), self.play.options())
            }
            Tiles::Hands(hands) => {
                self.refuse_wall_options("hands")?;
                mahjong::hand_stats(host.watch(input.configure(host, hands)))
            }
        })
    }

    fn refuse_wall_options(&self, input_kind: &str) -> Result<(), UsageError> {
        match self.play.options() == PlayOptions::default() {
            true => Ok(()),
            false => Err(UsageError(format!(
                "--seats and --dead-wall are for walls, but the input holds {input_kind}"
            ))),
        }
    }
}
