use anyhow::{Context, Result};

use super::question::SituationArgs;
use super::system::SystemArgs;
use crate::{
    bridge::Hand,
    cli::{
        destination::Destination,
        host::{CommandOutput, Host},
    },
};

/// Why one hand gets its bid
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill bridge explain A2.KJT92.3.KQ743 --system sayc")]
pub struct Args {
    /// The hand in any notation; write a void in spades as nothing, not as `-`
    #[arg(required = true)]
    hand: Vec<String>,
    #[command(flatten)]
    system: SystemArgs,
    #[command(flatten)]
    situation: SituationArgs,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let hand: Hand = self.hand.join(" ").parse().context("the hand is not valid")?;
        let system = self.situation.apply(self.system.load(host)?)?;
        self.destination
            .text(host, &self.system.input_paths(), || Ok(format!("{}\n", system.explain(hand))))
    }
}
