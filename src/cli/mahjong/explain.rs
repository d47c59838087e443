use anyhow::{Context, Result};

use super::options::DeadWallArgs;
use crate::{
    cli::{
        destination::Destination,
        host::{Answer, Host},
    },
    mahjong::Tiles,
};

/// How one wall is won, or what to do with one hand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong explain 123m4068p789s1127z")]
pub struct Args {
    /// The tiles, in any notation
    #[arg(value_name = "WALL|HAND", required = true)]
    tiles: Vec<String>,
    #[command(flatten)]
    wall: DeadWallArgs,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<Answer> {
        self.destination.text(host, &[], || {
            Ok(match self.tiles.join(" ").parse().context("the tiles are not valid")? {
                Tiles::Walls(wall) => format!("{}\n", wall.explain(self.wall.dead_wall)),
                Tiles::Hands(hand) => format!("{}\n", hand.explain()),
            })
        })
    }
}
