mod bid;
mod boards;
mod check;
mod deals;
mod diff;
mod explain;
mod generate;
mod leads;
mod odds;
mod question;
mod run;
mod seat;
mod solve;
mod stats;
mod system;
mod systems;

use super::host::{CommandOutput, Host};

/// Bridge: opening bids, bidding systems, whole deals and their tricks
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  handmill bridge bid hands.txt")]
pub enum Command {
    Bid(bid::Args),
    Stats(stats::Args),
    Gen(generate::Args),
    Deals(deals::Args),
    Run(run::Args),
    Solve(solve::Args),
    Leads(leads::Args),
    Odds(odds::Args),
    Check(check::Args),
    Diff(diff::Args),
    Explain(explain::Args),
    Systems(systems::Args),
}

impl Command {
    pub fn run(&self, host: &Host<'_>) -> anyhow::Result<CommandOutput> {
        match self {
            Self::Bid(args) => args.run(host),
            Self::Stats(args) => args.run(host),
            Self::Gen(args) => args.run(host),
            Self::Deals(args) => args.run(host),
            Self::Run(args) => args.run(host),
            Self::Solve(args) => args.run(host),
            Self::Leads(args) => args.run(host),
            Self::Odds(args) => args.run(host),
            Self::Check(args) => args.run(host),
            Self::Diff(args) => args.run(host),
            Self::Explain(args) => args.run(host),
            Self::Systems(args) => args.run(host),
        }
    }
}
