//! The arguments that pick a system.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    Printable,
    bridge::{Shipped, System},
    cli::{host::Host, input::InputPath},
};

#[derive(clap::Args)]
pub struct SystemArgs {
    /// The bidding system: a built-in one (see `handmill bridge systems`) or a TOML file
    /// [default: contest]
    #[arg(long, value_name = "NAME|FILE", value_hint = clap::ValueHint::FilePath)]
    pub system: Option<PathBuf>,
}

impl SystemArgs {
    pub fn load(&self, host: &Host<'_>) -> Result<System> {
        let system = self.compile(self.read_source()?.as_deref())?;
        Ok(match host.progress() {
            Some(show) => system.on_progress(move |done| show(done)),
            None => system,
        })
    }

    /// The text of the system's file, unless it is built in.
    pub fn read_source(&self) -> Result<Option<String>> {
        let [InputPath::File(path)] = self.input_paths()[..] else { return Ok(None) };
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

    /// Compiles `source`, or the built-in system if that is `None`.
    pub fn compile(&self, source: Option<&str>) -> Result<System> {
        let name = self.system.as_deref().map(Path::to_string_lossy).unwrap_or_default();
        Ok(match source {
            Some(source) => System::from_toml(&name, source)?,
            None => Shipped::named(&name).map_or_else(System::contest, Shipped::system),
        })
    }

    /// The system's file, unless it is built in.
    pub fn input_paths(&self) -> Vec<InputPath<'_>> {
        files(self.system.as_slice())
    }
}

/// The `names` that are not built-in systems.
pub fn files(names: &[PathBuf]) -> Vec<InputPath<'_>> {
    let files = names.iter().filter(|name| Shipped::named(&name.to_string_lossy()).is_none());
    files.map(|file| InputPath::File(file)).collect()
}
