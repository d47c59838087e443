use anyhow::{Context, Result};

use super::options::{DeadWallArgs, TableArgs, WinArgs};
use crate::{
    cli::{
        destination::Destination,
        exit::UsageError,
        host::{CommandOutput, Host},
    },
    mahjong::{Hand, Players, Reader, Tiles, WonHand},
};

/// How one wall is won, what to do with one hand, or with --win what it is worth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong explain 123m4068p789s1127z")]
pub struct Args {
    /// The tiles, in any notation
    #[arg(value_name = "WALL|HAND", required = true)]
    tiles: Vec<String>,
    #[command(flatten)]
    wall: DeadWallArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    how: WinArgs,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        self.destination.text(host, &[], || {
            Ok(match self.tiles.join(" ").parse().context("the tiles are not valid")? {
                Tiles::Walls(_)
                    if self.how.is_given() || self.table.reader(None) != Reader::default() =>
                {
                    Err(UsageError("of the flags, only --dead-wall is for a wall".to_owned()))?
                }
                Tiles::Walls(wall) => format!("{}\n", wall.explain(self.wall.dead_wall)),
                Tiles::Hands(hand) => self.explain_hand(hand)?,
            })
        })
    }

    fn explain_hand(&self, hand: Hand) -> Result<String> {
        let Reader { visible, players, .. } = self.table.reader(None);
        let hand = hand.for_players(players)?.seeing(&visible)?;
        match self.how.reader(None).circumstances() {
            Some(_) if players == Players::Three => {
                Err(UsageError("wins are scored for four players only".to_owned()))?
            }
            Some(how) => Ok(format!("{}\n", WonHand::new(hand, how)?.explain())),
            None if self.how.is_given() => {
                Err(UsageError("to score the hand, add --win ron or --win tsumo".to_owned()))?
            }
            None => Ok(format!("{}\n", hand.explain())),
        }
    }
}
