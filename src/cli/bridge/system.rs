//! The arguments that pick a system, and the hands that it is asked about.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    Printable,
    bridge::{self, Bid, Deal, Hand, Selection, Shipped, System},
    bulk::Cases,
    cli::{exit::Usage, input::InputPath},
    random::Run,
};

#[derive(clap::Args)]
pub struct SystemArgs {
    /// The bidding system: a built-in one (see `handmill bridge systems`) or a TOML file
    /// [default: contest]
    #[arg(long, value_name = "NAME|FILE", value_hint = clap::ValueHint::FilePath)]
    pub system: Option<PathBuf>,
}

impl SystemArgs {
    pub fn load(&self) -> Result<System> {
        self.compile(self.read()?.as_deref())
    }

    /// The text of the system's file, unless it is built in.
    pub fn read(&self) -> Result<Option<String>> {
        let [InputPath::File(path)] = self.file()[..] else { return Ok(None) };
        let mut source = String::new();
        let read = File::open(path)
            .and_then(|file| file.take(System::FILE_LIMIT as u64 + 1).read_to_string(&mut source));
        read.map(|_| Some(source)).with_context(|| {
            let names: Vec<_> = Shipped::ALL.iter().map(|shipped| shipped.name).collect();
            format!(
                "{} is not a built-in system ({}), and can't be read as a file",
                Printable(&path.to_string_lossy()),
                names.join(", ")
            )
        })
    }

    /// The system, given what [`read`](Self::read) gave.
    fn compile(&self, file: Option<&str>) -> Result<System> {
        let name = self.system.as_deref().map(Path::to_string_lossy).unwrap_or_default();
        Ok(match file {
            Some(source) => System::from_toml(&name, source)?,
            None => Shipped::named(&name).map_or_else(System::contest, Shipped::system),
        })
    }

    /// The system's file, unless it is built in.
    pub fn file(&self) -> Vec<InputPath<'_>> {
        files(self.system.as_slice())
    }
}

/// Those of `names` that are not of built-in systems.
pub fn files(names: &[PathBuf]) -> Vec<InputPath<'_>> {
    let files = names.iter().filter(|name| Shipped::named(&name.to_string_lossy()).is_none());
    files.map(|file| InputPath::File(file)).collect()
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
        self.compile(self.system.read()?.as_deref())
    }

    /// The system, given the [text](SystemArgs::read) of its file.
    pub fn compile(&self, file: Option<&str>) -> Result<System> {
        let system = self.opens.into_iter().fold(self.system.compile(file)?, System::only_opening);
        let system = self
            .condition
            .iter()
            .try_fold(system, |system, condition| system.only_where(condition));
        Ok(system.map_err(|mistake| Usage(mistake.to_string()))?)
    }
}

/// Deals from the hands that a system's filter leaves, or from all.
pub struct Dealer(Option<Selection>);

impl Dealer {
    pub fn new(system: &System) -> Result<Self> {
        Ok(Self(system.is_filtered().then(|| system.selection()).transpose()?))
    }

    pub fn hands(&self, run: Run) -> Cases<'_, Hand> {
        match &self.0 {
            Some(selection) => selection.random_hands(run),
            None => bridge::random_hands(run),
        }
    }

    pub fn deals(&self, run: Run) -> Cases<'_, Deal> {
        match &self.0 {
            Some(selection) => selection.random_deals(run),
            None => bridge::random_deals(run),
        }
    }
}
