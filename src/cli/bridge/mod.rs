mod bid;

/// Bridge: opening bids
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt")]
pub enum Command {
    Bid(bid::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bid(args) => args.run(),
        }
    }
}
