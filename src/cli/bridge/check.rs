use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::system::SystemArgs;
use crate::{
    Printable,
    cli::{
        destination::Destination,
        host::{CommandOutput, Host},
    },
};

/// Dead rules and gaps in a bidding system
///
/// Finds the rules that can never fire, with the earlier rules that shadow them, and the hands with
/// 12 or more points that fit no rule, in every position and at every vulnerability. The status is 1 if there is a finding.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge check mine.toml")]
pub struct Args {
    /// A built-in system or a TOML file
    #[arg(value_name = "SYSTEM", conflicts_with = "system", required_unless_present = "system", value_hint = clap::ValueHint::FilePath)]
    named: Option<PathBuf>,
    #[command(flatten)]
    system: SystemArgs,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let chosen = SystemArgs { system: self.named.clone().or(self.system.system.clone()) };
        let system = chosen.load(host)?;
        let name = Printable(system.name());
        let check = || system.check().iter().map(ToString::to_string).collect::<Vec<_>>();
        let mut findings = Vec::new();
        if self.destination.is_memory(host) {
            return Ok(CommandOutput::List(check()));
        }
        self.destination.text(host, &chosen.input_paths(), || {
            findings = check();
            let all_is_well = || {
                format!("{name}: every rule can fire, and every hand with 12+ hcp has a rule.\n")
            };
            Ok(if findings.is_empty() { all_is_well() } else { findings.join("\n\n") + "\n" })
        })?;
        ensure!(
            findings.is_empty() || host.is_embedded(),
            "{name} has {} finding{}",
            findings.len(),
            if findings.len() == 1 { "" } else { "s" }
        );
        Ok(CommandOutput::List(findings))
    }
}
