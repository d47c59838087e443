use anyhow::Result;
use handmill::{bridge, report::ReportFormat};

use super::system::FilterArgs;
use crate::cli::output::OutputArgs;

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
    pub fn run(self) -> Result<()> {
        self.output.report(&self.filter.system.file(), || Ok(bridge::odds(&self.filter.load()?)))
    }
}
