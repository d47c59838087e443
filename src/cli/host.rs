//! What a command runs in: a process of its own, or a program that embeds it.

use std::{
    fmt::Display,
    sync::{Arc, Mutex},
};

use super::{exit, progress};
use crate::{
    bulk::{Cases, Input, Table},
    report::Report,
};

/// Where a command gets its cases from, apart from files, and where its notes go.
#[derive(Debug)]
pub struct Host<'a> {
    /// `None` in a process of its own, which has a terminal and standard streams instead.
    embedder: Option<Mutex<Embedder<'a>>>,
}

/// What a program passes to a command, and gets back from it.
#[derive(Debug, Default)]
pub struct Embedder<'a> {
    /// Cases to read instead of files.
    pub cases: Option<Input<'a>>,
    /// Whether they are so few that the calling thread should do all the work.
    pub is_small: bool,
    /// Reports to merge, one for each `-`.
    pub reports: Vec<Report>,
    /// The script to use for `-`.
    pub script: Option<String>,
    /// What would go to standard error.
    pub notes: Vec<String>,
    /// The seed of the random cases, if there were any.
    pub seed: Option<u64>,
}

/// What a command gives back. In a process of its own, it has written everything instead.
#[derive(Debug)]
pub enum CommandOutput {
    /// The output went to a file or to standard output.
    Written,
    /// Rows, for which no format or file was named.
    Table(Table),
    /// A report, for which no format was named, or else a file was.
    Report(Box<Report>),
    /// Findings or names.
    List(Vec<String>),
    /// What would go to standard output.
    Text(String),
    /// What would go to standard output, in a binary format.
    Bytes(Vec<u8>),
    /// The deals and the report of a script.
    Several(Vec<Self>),
}

impl<'a> Host<'a> {
    pub(super) const PROCESS: Host<'static> = Host { embedder: None };

    pub(super) fn embedded(embedder: Embedder<'a>) -> Self {
        Self { embedder: Some(Mutex::new(embedder)) }
    }

    pub(super) fn is_embedded(&self) -> bool {
        self.embedder.is_some()
    }

    /// Calls `visit` with the embedder, if there is one.
    pub(super) fn embedder<T>(&self, visit: impl FnOnce(&mut Embedder<'a>) -> T) -> Option<T> {
        Some(visit(&mut *self.embedder.as_ref()?.lock().ok()?))
    }

    pub(super) fn note(&self, note: impl Display) {
        if self.embedder(|embedder| embedder.notes.push(note.to_string())).is_none() {
            exit::note(note);
        }
    }

    /// Shows how far `cases` have got, on a terminal.
    pub(super) fn watch<'c, C>(&self, cases: Cases<'c, C>) -> Cases<'c, C> {
        if self.is_embedded() { cases } else { progress::watch(cases) }
    }

    /// A function that shows what share of a job is done, if there is a terminal for that.
    pub(super) fn progress(&self) -> Option<Arc<dyn Fn(f64) + Send + Sync>> {
        (!self.is_embedded()).then(progress::of_share)?
    }

    /// Takes the progress off the terminal.
    pub(super) fn end_progress(&self) {
        if !self.is_embedded() {
            progress::clear();
        }
    }
}
