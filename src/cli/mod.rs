//! Arguments and wiring, one file for each command. The work is the library's.

mod bridge;
mod completions;
mod conclude;
mod count;
mod exit;
mod format;
mod input;
mod mahjong;
mod man;
mod merge;
mod output;
mod progress;
mod random;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use exit::Usage;
use handmill::{SimdLevel, os};

/// Bridge hands and mahjong walls, analysed in bulk
///
/// Finds the opening bid of every bridge hand, and who wins every mahjong wall with perfect
/// foresight. It reads files or makes random cases, and writes a row for each case or a report with
/// the exact odds beside the counts.
#[derive(Parser)]
#[command(name = "handmill", version, propagate_version = true, max_term_width = 100)]
#[command(after_help = "\
Environment:
  HANDMILL_SIMD=scalar|neon|avx2|avx512  caps the vector level, which --version shows

Exit status: 0 on success, 1 for bad input or a failed read or write, 2 for a usage error.

Example:
  handmill bridge bid hands.txt")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work on this many threads, at most 1024 [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 100)]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    #[command(subcommand)]
    Bridge(bridge::Command),
    #[command(subcommand)]
    Mahjong(mahjong::Command),
    Merge(merge::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn run() -> ExitCode {
    exit::status(parse().and_then(Cli::run))
}

fn parse() -> Result<Cli> {
    let simd = SimdLevel::from_env()
        .map_err(|error| Usage(format!("{}: {error}", SimdLevel::VARIABLE)))?;
    let version = format!("{} ({simd})", env!("CARGO_PKG_VERSION"));
    let matches = Cli::command().version(&*version.leak()).get_matches();
    Ok(Cli::from_arg_matches(&matches)?)
}

impl Cli {
    fn run(self) -> Result<()> {
        let tidy_up = |why| {
            let nothing_may_be_committed = output::abandon();
            exit::error(why);
            nothing_may_be_committed
        };
        os::on_signal(tidy_up).context("cannot catch signals")?;
        // Zero leaves the choice to rayon.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.use_current_thread().build_global().context("cannot start the threads")?;
        match self.command {
            Command::Bridge(command) => command.run(),
            Command::Mahjong(command) => command.run(),
            Command::Merge(args) => args.run(),
            Command::Completions(args) => args.run(),
            Command::Man(args) => args.run(),
        }
    }
}
