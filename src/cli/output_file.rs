//! Writes an output file, which replaces the old one only on success.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::{exit::UsageError, format, host::Host, input::InputPath};
use crate::{Printable, bulk::Compression};

pub fn write(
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
        return Err(UsageError(format!("the output {} is also an input", Printable(&name))).into());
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
    // A signal ends the process without running destructors, so `abandon` must reach the file.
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

/// A new file that replaces `path`, or the file that it links to, when committed.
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
