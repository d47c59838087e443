//! The arguments that pick a system, and the hands that it is asked about.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use handmill::{
    Printable,
    bridge::{Bid, Selection, Shipped, System},
};

use crate::cli::exit::Usage;

#[derive(clap::Args)]
pub struct SystemArgs {
    /// The bidding system: a built-in one (see `handmill bridge systems`) or a TOML file
    /// [default: contest]
    #[arg(long, value_name = "NAME|FILE", value_hint = clap::ValueHint::FilePath)]
    pub system: Option<PathBuf>,
}

impl SystemArgs {
    pub fn load(&self) -> Result<System> {
        self.system.as_deref().map_or_else(|| Ok(System::contest()), load)
    }

    /// A command's inputs, with the system file among them.
    pub fn beside<'a>(&'a self, mut inputs: Vec<Option<&'a Path>>) -> Vec<Option<&'a Path>> {
        inputs.extend(self.system.as_deref().map(Some));
        inputs
    }
}

pub fn load(name: &Path) -> Result<System> {
    let shown = name.to_string_lossy();
    if let Some(shipped) = Shipped::named(&shown) {
        return Ok(shipped.system());
    }
    let mut source = String::new();
    let read = File::open(name)
        .and_then(|file| file.take(System::FILE_LIMIT as u64 + 1).read_to_string(&mut source));
    read.with_context(|| {
        let names: Vec<_> = Shipped::ALL.iter().map(|shipped| shipped.name).collect();
        format!(
            "{} is not a built-in system ({}), and can't be read as a file",
            Printable(&shown),
            names.join(", ")
        )
    })?;
    Ok(System::from_toml(&shown, &source)?)
}

#[derive(clap::Args)]
pub struct FilterArgs {
    #[command(flatten)]
    pub system: SystemArgs,

    /// Only the hands that meet this condition, such as 'hcp in 15-17 and balanced'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,

    /// Only the hands that open this bid, such as 1NT
    #[arg(long, value_name = "BID")]
    opens: Option<Bid>,
}

impl FilterArgs {
    pub fn load(&self) -> Result<System> {
        let system = self.opens.into_iter().fold(self.system.load()?, System::only_opening);
        let system = self
            .condition
            .iter()
            .try_fold(system, |system, condition| system.only_where(condition));
        Ok(system.map_err(|mistake| Usage(mistake.to_string()))?)
    }
}

/// The hands to deal from, unless that is all of them.
pub fn selection(system: &System) -> Result<Option<Selection>> {
    Ok(system.is_filtered().then(|| system.selection()).transpose()?)
}
