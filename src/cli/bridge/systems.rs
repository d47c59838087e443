use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    bridge::Shipped,
    cli::{
        destination::Destination,
        host::{CommandOutput, Host},
    },
};

/// List the built-in bidding systems, or print one to start your own from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge systems sayc -o mine.toml")]
pub struct Args {
    /// The system to print
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(Shipped::ALL.iter().map(|shipped| shipped.name)).try_map(|name| Shipped::named(&name).ok_or("unknown")))]
    name: Option<Shipped>,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        if self.name.is_none() && self.destination.is_memory(host) {
            return Ok(CommandOutput::List(
                Shipped::ALL.iter().map(|shipped| shipped.name.to_owned()).collect(),
            ));
        }
        let list = || {
            Shipped::ALL
                .iter()
                .map(|shipped| format!("{:<11}{}\n", shipped.name, shipped.summary()))
                .collect()
        };
        self.destination.text(host, &[], || {
            Ok(self.name.map_or_else(list, |shipped| shipped.source.to_owned()))
        })
    }
}
