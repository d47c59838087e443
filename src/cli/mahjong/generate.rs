use anyhow::Result;

use super::options::PlayersArgs;
use crate::{
    cli::{
        case_format::CaseFormat,
        conclude::conclude,
        host::{CommandOutput, Host},
        output::OutputArgs,
        random::GenArgs,
        rows,
    },
    mahjong::{self, HandSize, ListHands, ListWalls, TileFormat},
};

/// Random walls or hands
///
/// Walls are in the contest's notation, below their count line, and hands in mpsz, unless --format
/// says otherwise. A seed gives the same cases on any machine, and a shorter run is the start of a
/// longer one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong gen -n 1M --seed 7 -o walls.txt")]
pub struct Args {
    #[command(flatten)]
    random: GenArgs,

    /// Make hands of this many tiles instead of walls
    #[arg(long)]
    tiles: Option<HandSize>,
    #[command(flatten)]
    players: PlayersArgs,
    #[command(flatten)]
    output: OutputArgs<CaseFormat<TileFormat>>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        if self.tiles.is_none() {
            self.players.check_walls()?;
        }
        let output = &self.output.destination;
        let hands = |size| {
            Ok(mahjong::random_hands_for(self.random.to_run(host)?, size, self.players.players))
        };
        let walls = || Ok(mahjong::random_walls(self.random.to_run(host)?));
        let notation = match (self.output.format_or_usual(host)?, self.tiles) {
            (CaseFormat::Notation(notation), _) => notation,
            (CaseFormat::Rows(format), Some(size)) => {
                return rows::write_or_collect(
                    host,
                    output,
                    format,
                    &[],
                    || hands(size),
                    &ListHands,
                );
            }
            (CaseFormat::Rows(format), None) => {
                return rows::write_or_collect(host, output, format, &[], walls, &ListWalls);
            }
        };
        output.with_writer(host, &[], |out| {
            let summary = match self.tiles {
                Some(size) => mahjong::write_hands(
                    output.watch(host, hands(size)?),
                    notation.unwrap_or(TileFormat::Mpsz),
                    out,
                ),
                None => mahjong::write_walls(
                    output.watch(host, walls()?),
                    notation.unwrap_or(TileFormat::Contest),
                    out,
                ),
            };
            conclude(host, summary.map(|summary| ((), summary)))
        })
    }
}
