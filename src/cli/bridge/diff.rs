use std::path::PathBuf;

use anyhow::Result;

use super::question::SituationArgs;
use super::system::{SystemArgs, files};
use crate::{
    cli::{
        exit::UsageError,
        host::{CommandOutput, Host},
        output::OutputArgs,
    },
    report::ReportFormat,
};

/// Which hands change bid from one system to another, and each bid's share in both, exactly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge diff sayc mine.toml")]
pub struct Args {
    /// The old system and the new one: built-in names or TOML files. --system can give the old one
    #[arg(value_name = "SYSTEM", num_args = 1..=2, required = true, value_hint = clap::ValueHint::FilePath)]
    systems: Vec<PathBuf>,
    #[command(flatten)]
    system: SystemArgs,
    #[command(flatten)]
    situation: SituationArgs,
    #[command(flatten)]
    output: OutputArgs<ReportFormat>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let names: Vec<_> = self.system.system.iter().chain(&self.systems).cloned().collect();
        let [old, new] = &names[..] else {
            return Err(UsageError(
                "diff compares two systems, as in `handmill bridge diff sayc acol`".to_owned(),
            )
            .into());
        };
        let load = |name: &PathBuf| -> Result<_> {
            Ok(self.situation.apply(SystemArgs { system: Some(name.clone()) }.load(host)?)?)
        };
        self.output.report(host, &files(&names), || Ok(load(old)?.diff(&load(new)?)))
    }
}
