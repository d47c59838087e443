use anyhow::Result;

use super::system::FilterArgs;
use crate::{
    bridge,
    cli::{
        host::{Answer, Host},
        output::OutputArgs,
    },
    report::ReportFormat,
};

/// Exact counts by bid, rule, points and shape, over all 635,013,559,600 hands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge odds --format csv")]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        self.output
            .report(host, &self.filter.system.file(), || Ok(bridge::odds(&self.filter.load()?)))
    }
}
