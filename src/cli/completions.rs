use anyhow::Result;

use super::{
    destination::Destination,
    host::{CommandOutput, Host},
};

/// Print a script that makes a shell complete handmill's commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(handmill completions bash)")]
pub struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(&self, host: &Host<'_>, mut root: clap::Command) -> Result<CommandOutput> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "handmill", &mut script);
        Destination::default().text(host, &[], || Ok(String::from_utf8(script)?))
    }
}
