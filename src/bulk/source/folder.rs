use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

/// A file, or a folder that can't be listed or has no files, with the error.
pub(super) type Entry = Result<PathBuf, (PathBuf, io::Error)>;

/// The files in and below `root`, in order of name. As with a shell's `*`, names that start with a
/// dot are left out. A link to a folder counts as a file, so a walk always ends.
///
/// Only the listings of the current folder and its ancestors are in memory.
pub(super) fn files(root: &Path) -> impl Iterator<Item = Entry> + use<> {
    let walk = WalkDir::new(root)
        .min_depth(1)
        // The order of `sort_by_file_name`, without parsing both paths in every comparison.
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
        .into_iter()
        .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let fallback = root.to_owned();
    let files = walk.filter_map(move |entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path().unwrap_or(&fallback).to_owned();
            Some(Err((path, error.into_io_error().expect("only a followed link can loop"))))
        }
    });
    let mut files = files.peekable();
    let no_files = files.peek().is_none().then(|| {
        let cause = io::Error::new(io::ErrorKind::IsADirectory, "this folder has no files");
        Err((root.to_owned(), cause))
    });
    files.chain(no_files)
}
