use crate::mahjong::{DeadWall, InputFormat, PlayOptions, Reader};

pub fn reader(format: Option<InputFormat>) -> Reader {
    Reader { format, ..Reader::default() }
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
