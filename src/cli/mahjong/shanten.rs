use anyhow::Result;

use super::options::TableArgs;
use crate::{
    cli::{
        cache::Cache,
        host::{CommandOutput, Host},
        input::InputArgs,
        rows::RowArgs,
    },
    mahjong::{self, Distances, ShantenOptions},
};

/// How far every hand is from a win, and which tiles help
///
/// Reads one hand of 3n+1 or 3n+2 tiles on each line, such as `123m406p789s1122z`, or with melds
/// `123m406p11z [789s] (7777z)`. Shanten -1 is a win, and 0 is ready. Formats other than text have the columns
/// case, hand, shanten, standard, seven_pairs and thirteen_orphans.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  handmill mahjong shanten hands.txt --useful -o best.csv")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<mahjong::InputFormat>,

    /// Add the best discard, the useful tiles and their live copies: the columns discard, useful
    /// and useful_count
    #[arg(long)]
    useful: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[arg(skip)]
    distances: Cache<Distances>,
}

impl Args {
    pub fn run(&self, host: &Host<'_>) -> Result<CommandOutput> {
        let options = ShantenOptions { useful: self.useful, ..Default::default() };
        let distances = self.distances.get(None, |_| Ok(Distances(options)))?;
        let hands =
            self.input.cases(host, |format, inputs| self.table.reader(format).hands(inputs))?;
        self.rows.write(host, &self.input.paths(host), hands, &*distances)
    }
}
