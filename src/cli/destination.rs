use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::{
    exit::Usage,
    format,
    host::{Answer, Host},
    input::InputPath,
};
use crate::{
    Printable,
    bulk::{self, Cases, Compression},
    os,
};

/// Where a command's results go.
#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to this file, which is replaced only on success; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, display_order = 90)]
    output: Option<PathBuf>,
}

impl Destination {
    /// Writes the text that `make` gives.
    pub fn text(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        make: impl FnOnce() -> Result<String>,
    ) -> Result<Answer> {
        self.write(host, inputs, |out| {
            let text = make()?;
            host.end_progress();
            print(text.as_bytes(), out)
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Whether the results go back to a program that embeds us.
    pub fn is_memory(&self, host: &Host<'_>) -> bool {
        host.is_embedded() && self.path().is_none()
    }

    /// Fails if Parquet would go to a terminal, or to a `.gz` or `.zst` file.
    pub fn check_binary(&self, host: &Host<'_>) -> Result<(), Usage> {
        let refusal = match self.path() {
            Some(path) if Compression::of_path(path).is_some() => {
                "Parquet is compressed already; leave out the .gz or .zst"
            }
            None if !host.is_embedded() && io::stdout().is_terminal() => {
                "Parquet is not text; name a file with -o"
            }
            _ => return Ok(()),
        };
        Err(Usage(refusal.to_owned()))
    }

    /// Whether the results go to a file, by name or by the shell's redirection.
    pub fn is_file(&self) -> bool {
        let stdout = || Handle::stdout().and_then(|stdout| stdout.as_file().metadata());
        self.path().is_some() || stdout().is_ok_and(|metadata| metadata.is_file())
    }

    /// Shows progress, unless rows may be going to the same terminal.
    pub fn watch<'c, C>(&self, host: &Host<'_>, cases: Cases<'c, C>) -> Cases<'c, C> {
        if !host.is_embedded() && self.is_file() { host.watch(cases) } else { cases }
    }

    /// Lets `write` produce the output, and keeps it if that succeeds. It may not replace any of
    /// `inputs`.
    pub fn write(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<Answer> {
        match self.path() {
            Some(path) => write_file(host, path, inputs, write)?,
            None if host.is_embedded() => {
                let mut output = Vec::new();
                write(&mut output)?;
                return Ok(String::from_utf8(output)
                    .map_or_else(|not_text| Answer::Bytes(not_text.into_bytes()), Answer::Text));
            }
            None => {
                os::widen_stdout();
                write(&mut io::stdout())?;
            }
        }
        Ok(Answer::Written)
    }
}

fn write_file(
    host: &Host<'_>,
    path: &Path,
    inputs: &[InputPath<'_>],
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
) -> Result<()> {
    format::check(path)?;
    let write = |out: &mut (dyn Write + Send)| match Compression::of_path(path) {
        Some(compression) => compression.write(out, write),
        None => write(out),
    };
    let name = path.display().to_string();
    let target = regular_file(InputPath::File(path));
    let is_target =
        |&input: &InputPath<'_>| regular_file(input) == target || is_in_folder(path, input);
    if target.is_some() && inputs.iter().any(is_target) {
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
    let mut new = replacement(path).with_context(cannot_write)?;
    if host.is_embedded() {
        write(&mut new)?;
        return new.commit().with_context(cannot_write);
    }
    // A signal ends a process of our own without dropping anything.
    let mut file = new.as_file().try_clone().with_context(cannot_write)?;
    *pending() = Some(new);
    let written = write(&mut file);
    let mut pending = pending();
    let new = pending.take();
    written.and_then(|()| new.map_or(Ok(()), AtomicWriteFile::commit).with_context(cannot_write))
}

/// The file that is being written. Dropping it removes it.
fn pending() -> MutexGuard<'static, Option<AtomicWriteFile>> {
    static PENDING: Mutex<Option<AtomicWriteFile>> = Mutex::new(None);
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the file that is being written. Until the returned guard is dropped, no output file can
/// be committed.
pub fn abandon() -> impl Sized {
    let mut pending = pending();
    *pending = None;
    pending
}

/// Writes a finished text in one go.
fn print(text: &[u8], mut out: impl Write) -> Result<()> {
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

fn is_in_folder(file: &Path, input: InputPath<'_>) -> bool {
    let InputPath::File(folder) = input else { return false };
    let real = file.canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(file, folder)| file.starts_with(folder))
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
    const MAX_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
