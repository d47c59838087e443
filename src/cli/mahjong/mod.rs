mod generate;
mod play;
mod stats;

/// Mahjong: the first win with perfect foresight
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill mahjong play walls.txt")]
pub enum Command {
    Play(play::Args),
    Stats(stats::Args),
    Gen(generate::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => args.run(),
            Self::Stats(args) => args.run(),
            Self::Gen(args) => args.run(),
        }
    }
}
