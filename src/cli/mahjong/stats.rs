use anyhow::Result;
use handmill::{mahjong, report::ReportFormat};

use crate::cli::{input::conclude_with, output::OutputArgs, progress, random::SampleArgs};

/// How often each seat wins, at which turn, and in which forms
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong stats --random 10M -o report.html")]
pub struct Args {
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.report(&self.sample.paths(), || {
            let walls = self.sample.cases(mahjong::read_walls, mahjong::random_walls)?;
            conclude_with(mahjong::wall_stats(progress::watch(walls)))
        })
    }
}
