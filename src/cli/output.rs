use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use clap::ValueEnum;
use handmill::{
    Printable,
    bulk::{self, Cases, Compression, RowFormat, Summary},
    os,
    report::{Report, ReportFormat},
};
use same_file::Handle;

use super::{conclude::conclude, exit::Usage, format, input::InputPath, progress};

/// Where a command's results go.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, which is replaced only on success; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, display_order = 90)]
    output: Option<PathBuf>,
}

/// Where a command's results go, and in which of its formats `F`.
#[derive(clap::Args)]
pub struct OutputArgs<F: ValueEnum + Send + Sync + 'static> {
    #[command(flatten)]
    pub destination: Destination,

    /// The output's format [default: what its extension names, or else the usual one]
    #[arg(long, ignore_case = true, display_order = 91)]
    format: Option<F>,
}

impl OutputArgs<ReportFormat> {
    /// Writes the report that `make` gives. A bad output is found before that work is done.
    pub fn report(
        &self,
        inputs: &[InputPath<'_>],
        make: impl FnOnce() -> Result<Report>,
    ) -> Result<()> {
        let format = self.format()?.unwrap_or_default();
        self.destination.text(inputs, || Ok(make()?.render(format)))
    }
}

impl OutputArgs<RowFormat> {
    /// Lets `write` turn `cases`, which are read from `inputs`, into rows.
    pub fn rows<'a, C>(
        &self,
        inputs: &[InputPath<'_>],
        cases: Cases<'a, C>,
        write: impl FnOnce(
            Cases<'a, C>,
            RowFormat,
            &mut (dyn Write + Send),
        ) -> Result<Summary, bulk::Error>,
    ) -> Result<()> {
        let format = self.format()?.unwrap_or_default();
        self.destination
            .write(inputs, |out| conclude(write(self.destination.watch(cases), format, out)))
    }
}

impl<F: ValueEnum + Send + Sync + 'static> OutputArgs<F> {
    /// The format that the user has chosen, one way or another.
    pub fn format(&self) -> Result<Option<F>, Usage> {
        format::choose(self.format.clone(), self.destination.path())
    }
}

impl Destination {
    /// Writes the text that `make` gives.
    pub fn text(
        &self,
        inputs: &[InputPath<'_>],
        make: impl FnOnce() -> Result<String>,
    ) -> Result<()> {
        self.write(inputs, |out| print(make()?.as_bytes(), out))
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Shows progress, unless rows may be going to the same terminal.
    pub fn watch<'a, C>(&self, cases: Cases<'a, C>) -> Cases<'a, C> {
        if self.path().is_some() { progress::watch(cases) } else { cases }
    }

    /// Lets `write` produce the output, and keeps it if that succeeds. It may not replace any of
    /// `inputs`.
    pub fn write(
        &self,
        inputs: &[InputPath<'_>],
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = self.path() else {
            os::widen_stdout();
            return write(&mut io::stdout());
        };

        format::check(path)?;
        let write = |out: &mut (dyn Write + Send)| match Compression::of_path(path) {
            Some(compression) => compression.write(out, write),
            None => write(out),
        };
        let name = path.display().to_string();
        let target = regular_file(InputPath::File(path));
        if target.is_some() && inputs.iter().any(|&input| regular_file(input) == target) {
            return Err(Usage(format!("the output {} is also an input", Printable(&name))).into());
        }
        // Replacing the file behind `-o /dev/stdout` would cut it off from the shell's redirection.
        if target.is_some() && target == Handle::stdout().ok() {
            return write(&mut io::stdout());
        }
        drop(target);

        let cannot_write = || format!("cannot write {}", Printable(&name));
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return write(&mut File::options().write(true).open(path).with_context(cannot_write)?);
        }
        let new = replacement(path).with_context(cannot_write)?;
        let mut file = new.as_file().try_clone().with_context(cannot_write)?;
        *pending() = Some(new);
        let written = write(&mut file);
        let mut pending = pending();
        let new = pending.take();
        written
            .and_then(|()| new.map_or(Ok(()), AtomicWriteFile::commit).with_context(cannot_write))
    }
}

/// The file that is being written. Dropping it removes it.
fn pending() -> MutexGuard<'static, Option<AtomicWriteFile>> {
    static PENDING: Mutex<Option<AtomicWriteFile>> = Mutex::new(None);
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the file that is being written. No other replaces anything while the guard lives.
pub fn abandon() -> impl Sized {
    let mut pending = pending();
    *pending = None;
    pending
}

/// Writes a finished text in one go.
pub fn print(text: &[u8], mut out: impl Write) -> Result<()> {
    Ok(out.write_all(text).and_then(|()| out.flush()).map_err(bulk::Error::Write)?)
}

/// The identity of a file, or of standard input. A pipe is not opened, as that could block.
fn regular_file(path: InputPath<'_>) -> Option<Handle> {
    match path {
        InputPath::File(path) if path.is_file() => Handle::from_path(path).ok(),
        InputPath::File(_) => None,
        InputPath::Stdin => Handle::stdin().ok(),
    }
}

/// A new file that takes the place of `path`, or of the file that it links to, when committed.
fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.exists() {
        // Renaming would get round a file's being read-only.
        File::options().write(true).open(path)?;
    }
    let target = link_target(path)?;
    // `Path` drops a last `/` or `/.`, which would make a file of a folder that is not there.
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    if name.is_empty() || !target.as_os_str().as_encoded_bytes().ends_with(name) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    AtomicWriteFile::open(target)
}

/// Where a chain of links ends. Unlike `canonicalize`, this needs no file there.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
