use anyhow::{Context, Result};
use clap::ValueEnum;

use super::{
    count,
    exit::UsageError,
    host::Host,
    input::{InputArgs, InputPath},
};
use crate::random::{Run, Shard};

/// Which random cases to make, apart from how many. The count is the argument `count`.
#[derive(clap::Args)]
pub struct SeedArgs {
    /// Fix the cases [default: a random seed, printed on standard error]
    #[arg(long, value_name = "S", requires = "count")]
    seed: Option<u64>,

    /// Make only the I-th of K consecutive parts of the run
    #[arg(long, value_name = "I/K", value_parser = shard, requires = "seed")]
    shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(part, of)| Shard::new(count::parse(part).ok()?, count::parse(of).ok()?));
    shard.ok_or("a shard is I/K, with I from 1 to K")
}

/// The seed that is `given`, or else a random one, which a user may have to be told.
pub fn seed(host: &Host<'_>, given: Option<u64>, tell: bool) -> Result<u64> {
    let seed = given
        .or_else(|| getrandom::u64().ok())
        .context("cannot pick a seed; give one with --seed")?;
    if host.embedder(|embedder| embedder.seed = Some(seed)).is_none() && given.is_none() && tell {
        host.note(format_args!("the seed is {seed}"));
    }
    Ok(seed)
}

impl SeedArgs {
    fn to_run(&self, host: &Host<'_>, count: u64) -> Result<Run> {
        if host.embedder(|embedder| embedder.cases.is_some()) == Some(true) {
            return Err(
                UsageError("give either cases or a number of random ones".to_owned()).into()
            );
        }
        let seed = seed(host, self.seed, true)?;
        let run = Run::new(seed, count);
        Ok(match self.shard {
            Some(shard) => run.shard(shard),
            None => run,
        })
    }
}

/// What `gen` takes.
#[derive(clap::Args)]
pub struct GenArgs {
    /// How many to make: 1000000, 1_000_000, 1M or 1e6
    #[arg(short = 'n', long, value_name = "N", value_parser = count::parse)]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
}

impl GenArgs {
    pub fn to_run(&self, host: &Host<'_>) -> Result<Run> {
        self.seed.to_run(host, self.count)
    }
}

/// What `stats` takes: files, or random cases.
#[derive(clap::Args)]
pub struct SampleArgs<F: ValueEnum + Send + Sync + 'static> {
    #[command(flatten)]
    pub input: InputArgs<F>,

    /// Count this many random cases instead of reading any: 1000000, 1_000_000, 1M or 1e6
    #[arg(long = "random", value_name = "N", value_parser = count::parse, conflicts_with = "InputArgs")]
    count: Option<u64>,
    #[command(flatten)]
    seed: SeedArgs,
}

impl<F: ValueEnum + Send + Sync + 'static> SampleArgs<F> {
    pub fn is_random(&self) -> bool {
        self.count.is_some()
    }

    pub fn paths(&self, host: &Host<'_>) -> Vec<InputPath<'_>> {
        if self.is_random() { Vec::new() } else { self.input.paths(host) }
    }

    pub fn to_run(&self, host: &Host<'_>) -> Result<Option<Run>> {
        self.count.map(|count| self.seed.to_run(host, count)).transpose()
    }
}
