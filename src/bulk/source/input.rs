use std::{
    fmt,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Array, InputError, folder,
    open::{Location, Opened, streamed},
    projection::{ColumnSelector, Projection},
    table::{self, TableLayout},
};
use crate::stop;

/// Somewhere to read cases from. Nothing is opened until its turn comes.
///
/// Its text may be UTF-8, or UTF-16 with a byte-order mark, and compressed with gzip or zstd. With
/// the feature `parquet`, it may also be a Parquet file.
pub struct Input<'a> {
    pub(super) name: String,
    pub(super) location: Location<'a>,
}

/// The start of an input.
#[derive(Default)]
pub(crate) struct Peek {
    pub text: Vec<u8>,
    /// Its number of columns, if it is an array.
    pub width: Option<usize>,
    pub(super) table: Option<TableLayout>,
}

impl<'a> Input<'a> {
    /// A file. It is mapped if it can be. If it is truncated while it is read, the run fails.
    ///
    /// A folder stands for the files in it and below it, in order of name, except those whose names
    /// start with a dot. Reports treat them as one input.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), location: Location::Path(path) }
    }

    /// Standard input, named `<stdin>`.
    pub fn stdin() -> Self {
        Self { name: "<stdin>".to_owned(), location: Location::Stdin }
    }

    /// The contents of a file, in memory. Messages call it `name`.
    pub fn bytes(name: impl Into<String>, bytes: &'a [u8]) -> Self {
        Self { name: name.into(), location: Location::Bytes(bytes) }
    }

    /// Any reader; it needs no buffer. Messages call it `name`.
    ///
    /// It is read on a thread of its own, which a failed run does not wait for.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::opened(name, streamed(Box::new(reader)))
    }

    /// A case in each string, in any notation of one line. Unlike in a file, a string that is
    /// missing, blank or a comment is an invalid case.
    ///
    /// ```
    /// use handmill::{bulk::Input, mahjong};
    ///
    /// let hands = mahjong::read_hands([Input::strings("mine", [Some("1112345678999m"), None])]);
    /// let error = mahjong::hand_stats(hands).unwrap_err();
    /// assert!(error.to_string().starts_with("mine: row 2: this row has nothing"));
    /// ```
    pub fn strings(
        name: impl Into<String>,
        strings: impl IntoIterator<Item = Option<impl AsRef<str>>>,
    ) -> Self {
        let mut lines = Vec::with_capacity(512);
        for string in strings {
            let start = lines.len();
            lines.extend(string.as_ref().map_or("", AsRef::as_ref).as_bytes());
            table::end_case(&mut lines, start);
        }
        table::into_lines(&mut lines);
        Self::opened(
            name,
            Opened::Memory {
                bytes: Arc::new(lines),
                start: 0,
                table: Some(TableLayout::SingleColumn),
            },
        )
    }

    /// A case in each row of numbers.
    pub fn array(name: impl Into<String>, array: impl Array + 'a) -> Self {
        Self::opened(name, Opened::Array(Arc::new(array)))
    }

    /// A table with the columns of a sheet. A lone column without a name holds
    /// [strings](Self::strings).
    #[cfg(feature = "parquet")]
    pub fn arrow(
        name: impl Into<String>,
        batches: impl arrow_array::RecordBatchReader + Send + 'static,
    ) -> Self {
        let open =
            |projection: &Projection| super::arrow::from_batches(Box::new(batches), projection);
        Self::opened(name, Opened::Stream(Box::new(open)))
    }

    /// The files of a folder, each as an input. Any other input yields itself.
    pub fn into_files(self) -> impl Iterator<Item = Self> {
        let files = self.folder().map(folder::files);
        let itself = files.is_none().then_some(self);
        itself.into_iter().chain(files.into_iter().flatten().map(Self::in_folder))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new input for each regular file at this path, so they can be peeked at while this one
    /// stays unopened.
    pub(crate) fn regular_files(&self) -> impl Iterator<Item = Self> + use<'a> {
        let path =
            if let Location::Path(path) = &self.location { Some(Self::path(path)) } else { None };
        let is_regular =
            |file: &Self| matches!(&file.location, Location::Path(path) if path.is_file());
        path.into_iter().flat_map(Self::into_files).filter(is_regular)
    }

    fn folder(&self) -> Option<&Path> {
        match &self.location {
            Location::Path(path) if path.is_dir() => Some(path),
            _ => None,
        }
    }

    fn in_folder(entry: folder::Entry) -> Self {
        match entry {
            Ok(path) => Self::path(path),
            Err((path, cause)) => {
                Self { location: Location::Opened(Err(cause)), ..Self::path(path) }
            }
        }
    }

    fn opened(name: impl Into<String>, opened: Opened<'a>) -> Self {
        Self { name: name.into(), location: Location::Opened(Ok(opened)) }
    }

    /// The text, unpacked and as UTF-8, up to `max_len` bytes. This is for an input that holds no
    /// cases, such as a report.
    ///
    /// # Errors
    /// If it can't be opened, read or unpacked.
    pub fn read_up_to(mut self, max_len: usize) -> io::Result<Vec<u8>> {
        let start = self.peek_with(max_len, &Projection::new(|_| Err(InputError::Binary)));
        self.location.open().map(|_| start.text)
    }

    /// The first `len` bytes, without consuming them. An I/O error is stored, and reported when the
    /// input is read.
    pub(crate) fn peek(&mut self, len: usize, columns: ColumnSelector) -> Peek {
        self.peek_with(len, &Projection::new(columns))
    }

    pub(super) fn peek_with(&mut self, len: usize, projection: &Projection) -> Peek {
        if self.folder().is_some() {
            let mut peeks = self.regular_files().map(|mut file| file.peek_with(len, projection));
            return peeks
                .find(|peek| !peek.text.is_empty() || peek.table.is_some())
                .unwrap_or_default();
        }
        let mut peek = Peek::default();
        let look = |opened| match opened {
            Opened::Memory { ref bytes, start, ref table } => {
                peek.text.extend((**bytes).as_ref().iter().skip(start).take(len));
                peek.table.clone_from(table);
                Ok(opened)
            }
            Opened::Array(ref array) => {
                peek.width = Some(array.shape()[1]);
                Ok(opened)
            }
            Opened::Stream(open) => {
                let projection = projection.clone();
                let (mut text, start) = stop::wait_for(move || {
                    let (mut text, mut start) = (open(&projection)?, Vec::new());
                    text.reader.by_ref().take(len as u64).read_to_end(&mut start)?;
                    Ok((text, start))
                })?;
                // A terminal would go on reading after the end.
                let rest = text.reader.take(if start.len() < len { 0 } else { u64::MAX });
                (peek.text, peek.table) = (start.clone(), text.table.clone());
                text.reader = Box::new(io::Cursor::new(start).chain(rest));
                Ok(Opened::Stream(Box::new(|_| Ok(text))))
            }
        };
        // `Stdin` is only a placeholder until the next line.
        let opened = std::mem::replace(&mut self.location, Location::Stdin).open().and_then(look);
        self.location = Location::Opened(opened);
        peek
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
