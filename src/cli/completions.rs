use std::io;

use anyhow::Result;
use clap::CommandFactory;

use super::{Cli, output};

/// Print a script that makes a shell complete handmill's commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(handmill completions bash)")]
pub struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "handmill", &mut script);
        output::print(&script, io::stdout())
    }
}
