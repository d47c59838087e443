mod discards;
mod explain;
mod generate;
mod odds;
mod options;
mod play;
mod review;
mod score;
mod shanten;
mod stats;

use super::host::{CommandOutput, Host};

/// Mahjong: the first win with perfect foresight, shanten, scoring and game logs
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill mahjong play walls.txt")]
pub enum Command {
    Play(play::Args),
    Stats(stats::Args),
    Gen(generate::Args),
    Shanten(shanten::Args),
    Discards(discards::Args),
    Score(score::Args),
    Review(review::Args),
    Odds(odds::Args),
    Explain(explain::Args),
}

impl Command {
    pub fn run(&self, host: &Host<'_>) -> anyhow::Result<CommandOutput> {
        match self {
            Self::Play(args) => args.run(host),
            Self::Stats(args) => args.run(host),
            Self::Gen(args) => args.run(host),
            Self::Shanten(args) => args.run(host),
            Self::Discards(args) => args.run(host),
            Self::Score(args) => args.run(host),
            Self::Review(args) => args.run(host),
            Self::Odds(args) => args.run(host),
            Self::Explain(args) => args.run(host),
        }
    }
}
