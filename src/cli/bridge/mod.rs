mod bid;
mod generate;
mod odds;
mod stats;

/// Bridge: opening bids
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt")]
pub enum Command {
    Bid(bid::Args),
    Stats(stats::Args),
    Gen(generate::Args),
    Odds(odds::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bid(args) => args.run(),
            Self::Stats(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Odds(args) => args.run(),
        }
    }
}
