mod discards;
mod explain;
mod generate;
mod odds;
mod options;
mod play;
mod shanten;
mod stats;

/// Mahjong: the first win with perfect foresight, and shanten
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill mahjong play walls.txt")]
pub enum Command {
    Play(play::Args),
    Stats(stats::Args),
    Gen(generate::Args),
    Shanten(shanten::Args),
    Discards(discards::Args),
    Odds(odds::Args),
    Explain(explain::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => args.run(),
            Self::Stats(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Shanten(args) => args.run(),
            Self::Discards(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Explain(args) => args.run(),
        }
    }
}
