mod bid;
mod check;
mod diff;
mod explain;
mod generate;
mod odds;
mod seat;
mod stats;
mod system;
mod systems;

/// Bridge: opening bids and bidding systems
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt")]
pub enum Command {
    Bid(bid::Args),
    Stats(stats::Args),
    Gen(generate::Args),
    Odds(odds::Args),
    Check(check::Args),
    Diff(diff::Args),
    Explain(explain::Args),
    Systems(systems::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bid(args) => args.run(),
            Self::Stats(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Diff(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Systems(args) => args.run(),
        }
    }
}
