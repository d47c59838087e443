use anyhow::Result;
use handmill::{bridge, report::ReportFormat};

use super::seat::SeatArgs;
use super::system::{FilterArgs, selection};
use crate::cli::{input::conclude_with, output::OutputArgs, progress, random::SampleArgs};

/// How often each bid, rule, point count and shape occurs, beside the exact odds
///
/// Each share comes with a 95% interval, and a chi-square test says whether the hands look fairly
/// dealt.
#[derive(clap::Args)]
#[command(mut_arg("seat", |seat| seat.conflicts_with("count")))]
#[command(after_help = "Example:\n  handmill bridge stats --random 10M -o report.html")]
pub struct Args {
    #[command(flatten)]
    sample: SampleArgs<bridge::InputFormat>,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let system = self.filter.load()?;
        self.output.report(&self.filter.system.beside(self.sample.paths()), || {
            let selection = if self.sample.is_random() { selection(&system)? } else { None };
            let hands = match (self.sample.run()?, &selection) {
                (Some(run), Some(selection)) => selection.random_hands(run),
                (Some(run), None) => bridge::random_hands(run),
                (None, _) => self
                    .sample
                    .input
                    .cases(|inputs| self.seat.reader(self.sample.input.input_format).hands(inputs)),
            };
            conclude_with(bridge::stats(progress::watch(hands), &system))
        })
    }
}
