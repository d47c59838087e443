//! Arguments and wiring, one file for each command. The work is the rest of the library's.
//!
//! The binary and the Python package both run these commands, so each flag, default and conflict is
//! stated once. This module serves those two, and may change in any release.

mod bridge;
mod cache;
mod case_format;
mod completions;
mod conclude;
mod count;
mod destination;
mod exit;
mod format;
mod host;
mod input;
mod mahjong;
mod man;
mod merge;
mod output;
mod output_file;
mod progress;
mod random;
mod rows;

use std::{ffi::OsString, fmt, mem, sync::OnceLock};

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use exit::UsageError;
use host::Host;
pub use host::{CommandOutput, Embedder};

use crate::{SimdLevel, os};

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

    /// Work on this many threads, but at most four for each core [default: one for each core]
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

/// Runs a command line as a process of its own, and gives its exit status. `args` start with the
/// program's name.
pub fn main(args: impl IntoIterator<Item = OsString>) -> u8 {
    let invocation = Invocation::parse(args);
    if let Err(error) = &invocation
        && let Some(error) = error.downcast_ref::<clap::Error>()
    {
        error.exit()
    }
    exit::status(invocation.and_then(|invocation| {
        let clean_up = |why| {
            let commit_lock = output_file::abandon();
            exit::error(why);
            commit_lock
        };
        os::on_signal(clean_up).context("cannot catch signals")?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(invocation.threads());
        pool.use_current_thread().build_global().context("cannot start the threads")?;
        invocation.run_in(&Host::PROCESS).map(drop)
    }))
}

/// A command with its options, which a program can run any number of times.
pub struct Invocation(Cli);

impl Invocation {
    /// `args` start with the program's name.
    ///
    /// # Errors
    /// If they are no valid command line.
    pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Self> {
        let simd = SimdLevel::from_env()
            .map_err(|error| UsageError(format!("{}: {error}", SimdLevel::VARIABLE)))?;
        static VERSION: OnceLock<String> = OnceLock::new();
        let version = VERSION.get_or_init(|| format!("{} ({simd})", env!("CARGO_PKG_VERSION")));
        let matches = Cli::command().version(version.as_str()).try_get_matches_from(args)?;
        Ok(Self(Cli::from_arg_matches(&matches)?))
    }

    /// How many threads it asks for. 0 leaves the choice to [`rayon`].
    pub fn threads(&self) -> usize {
        // More would gain nothing, and each idle one searches all the others for work.
        let most = || 4 * std::thread::available_parallelism().map_or(1, usize::from);
        self.0.threads.map_or(0, |asked| usize::from(asked).min(most()))
    }

    /// Whether the command only writes a row for each case, so that a [small
    /// input](Embedder::is_small) can run without a thread pool.
    pub fn only_writes_rows(&self) -> bool {
        use {bridge::Command as Bridge, mahjong::Command as Mahjong};
        matches!(
            self.0.command,
            Command::Bridge(Bridge::Bid(_))
                | Command::Mahjong(
                    Mahjong::Play(_)
                        | Mahjong::Shanten(_)
                        | Mahjong::Discards(_)
                        | Mahjong::Score(_)
                )
        )
    }

    /// Runs the command on the current pool. It touches no signal, and no standard stream unless a
    /// file is `-`.
    ///
    /// # Errors
    /// Whatever would end the process with a status other than 0.
    pub fn run(&self, embedder: &mut Embedder<'_>) -> Result<CommandOutput> {
        let host = Host::embedded(mem::take(embedder));
        let output = self.run_in(&host);
        *embedder = host.embedder(mem::take).unwrap_or_default();
        output
    }

    fn run_in(&self, host: &Host<'_>) -> Result<CommandOutput> {
        match &self.0.command {
            Command::Bridge(command) => command.run(host),
            Command::Mahjong(command) => command.run(host),
            Command::Merge(args) => args.run(host),
            Command::Completions(args) => args.run(host, Cli::command()),
            Command::Man(args) => args.run(host, Cli::command()),
        }
    }
}

impl fmt::Debug for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invocation").finish_non_exhaustive()
    }
}
