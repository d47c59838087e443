use anyhow::Result;
use handmill::{
    bridge::{self, System},
    report::ReportFormat,
};

use crate::cli::{input::conclude_with, output::OutputArgs, progress, random::SampleArgs};

/// How often each bid, rule, point count and shape occurs, beside the exact odds
///
/// Each share comes with a 95% interval, and a chi-square test says whether the hands look fairly
/// dealt.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge stats --random 10M -o report.html")]
pub struct Args {
    #[command(flatten)]
    sample: SampleArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let system = System::contest();
        self.output.report(&self.sample.paths(), || {
            let hands = self.sample.cases(bridge::read_hands, bridge::random_hands)?;
            conclude_with(bridge::stats(progress::watch(hands), &system))
        })
    }
}
