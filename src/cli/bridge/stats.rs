use anyhow::Result;

use super::{
    seat::SeatArgs,
    system::{Dealer, FilterArgs},
};
use crate::{
    bridge,
    cli::{
        conclude::conclude,
        host::{Answer, Host},
        output::OutputArgs,
        random::SampleArgs,
    },
    report::ReportFormat,
};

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
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        let system = self.filter.load()?;
        self.output.report(
            host,
            &[self.sample.paths(host), self.filter.system.file()].concat(),
            || {
                let dealer = self.sample.is_random().then(|| Dealer::new(&system)).transpose()?;
                let hands = match dealer.as_ref().zip(self.sample.run(host)?) {
                    Some((dealer, run)) => dealer.hands(run),
                    None => self
                        .sample
                        .input
                        .cases(host, |format, inputs| self.seat.reader(format).hands(inputs))?,
                };
                conclude(host, bridge::stats(host.watch(hands), &system))
            },
        )
    }
}
