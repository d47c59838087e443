use anyhow::Result;

use super::options::{PlayArgs, reader};
use crate::{
    cli::{
        cache::Cache,
        host::{CommandOutput, Host},
        input::InputArgs,
        rows::RowArgs,
    },
    mahjong::{self, Plays},
};

/// Who wins every wall, and when
///
/// Reads one wall of 136 tiles on each line, as `1N 9B EH ...` or `1m9p1z...`, below an optional
/// count line. Every seat knows the wall and discards perfectly. Formats other than text have the columns
/// case, seat, turn and forms.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong play walls.txt --format csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[arg(skip)]
    plays: Cache<Plays>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let plays = self.plays.get(None, |_| Ok(Plays(self.play.options())))?;
        let walls = self.input.cases(host, |format, inputs| reader(format).walls(inputs))?;
        self.rows.write(host, &self.input.paths(host), walls, &*plays)
    }
}
