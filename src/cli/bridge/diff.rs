use std::path::PathBuf;

use anyhow::Result;
use handmill::report::ReportFormat;

use super::system::{SystemArgs, files, load};
use crate::cli::{exit::Usage, output::OutputArgs};

/// Which hands change bid from one system to another, exactly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge diff sayc mine.toml")]
pub struct Args {
    /// The old system and the new one: built-in names or TOML files. --system can give the old one
    #[arg(value_name = "SYSTEM", num_args = 1..=2, required = true, value_hint = clap::ValueHint::FilePath)]
    systems: Vec<PathBuf>,
    #[command(flatten)]
    system: SystemArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let names: Vec<_> = self.system.system.into_iter().chain(self.systems).collect();
        let [old, new] = &names[..] else {
            return Err(Usage(
                "diff compares two systems, as in `handmill bridge diff sayc acol`".to_owned(),
            )
            .into());
        };
        self.output.report(&files(&names), || Ok(load(old)?.diff(&load(new)?)))
    }
}
