use crate::cli::exit::UsageError;
use crate::mahjong::{
    Counts, DeadWall, Flags, Indicators, InputFormat, PlayOptions, Players, Reader, Seat, WinBy,
    WinReader,
};

pub fn reader(format: Option<InputFormat>) -> Reader {
    Reader { format, ..Reader::default() }
}

#[derive(clap::Args)]
pub struct PlayersArgs {
    /// How many play; three play without 2m to 8m
    #[arg(long, value_name = "N", default_value = "4")]
    pub players: Players,
}

impl PlayersArgs {
    pub fn check_walls(&self) -> Result<(), UsageError> {
        match self.players {
            Players::Four => Ok(()),
            Players::Three => Err(UsageError("--players 3 is for hands, not for walls or logs; for random ones add --tiles 13 or --tiles 14".to_owned())),
        }
    }
}

/// The visible tiles and the number of players.
#[derive(clap::Args)]
pub struct TableArgs {
    /// Tiles seen elsewhere on the table, which are not live. A column `visible` overrides this
    #[arg(long, value_name = "TILES")]
    visible: Option<Counts>,
    #[command(flatten)]
    players: PlayersArgs,
}

impl TableArgs {
    pub fn reader(&self, format: Option<InputFormat>) -> Reader {
        Reader {
            visible: self.visible.unwrap_or_default(),
            players: self.players.players,
            ..reader(format)
        }
    }
}

/// How a hand was won, where no column says.
#[derive(clap::Args)]
pub struct WinArgs {
    /// How the hand was won: ron or tsumo
    #[arg(long, value_name = "HOW")]
    win: Option<WinBy>,

    /// The winner's wind; East deals [default: South]
    #[arg(long, value_name = "WIND")]
    seat: Option<Seat>,

    /// The wind of the round [default: East]
    #[arg(long, value_name = "WIND")]
    round: Option<Seat>,

    /// Any of riichi, double-riichi, ippatsu, rinshan, chankan, last-tile and first-turn, joined by `+`
    #[arg(long)]
    flags: Vec<Flags>,

    /// The tiles that show the dora
    #[arg(long, value_name = "TILES")]
    dora_indicators: Option<Indicators>,

    /// The tiles that show the ura dora, which count after riichi
    #[arg(long, value_name = "TILES")]
    ura_indicators: Option<Indicators>,
}

impl WinArgs {
    pub fn reader(&self, format: Option<InputFormat>) -> WinReader {
        WinReader {
            format,
            win: self.win,
            seat: self.seat,
            round: self.round,
            flags: self.flags.iter().flat_map(|flags| flags.iter()).collect(),
            dora_indicators: self.dora_indicators.unwrap_or_default(),
            ura_indicators: self.ura_indicators.unwrap_or_default(),
            ..WinReader::default()
        }
    }

    pub fn is_given(&self) -> bool {
        self.reader(None) != WinReader::default()
    }
}

#[derive(clap::Args)]
pub struct DeadWallArgs {
    /// Leave the last N tiles of each wall undrawn; Japanese play has 14
    #[arg(long, value_name = "N", default_value = "0", value_parser = dead_wall)]
    pub dead_wall: DeadWall,
}

fn dead_wall(text: &str) -> Result<DeadWall, String> {
    text.parse()
        .ok()
        .and_then(DeadWall::new)
        .ok_or_else(|| format!("a dead wall has from 0 to {} tiles", DeadWall::MOST))
}

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Add each seat's own first winning turn, and her shanten as dealt
    #[arg(long)]
    seats: bool,
    #[command(flatten)]
    wall: DeadWallArgs,
}

impl PlayArgs {
    pub fn options(&self) -> PlayOptions {
        PlayOptions { dead_wall: self.wall.dead_wall, seats: self.seats, ..PlayOptions::default() }
    }
}
