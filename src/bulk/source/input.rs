use std::{
    fmt,
    fs::{self, File, Metadata},
    io::{self, ErrorKind, IsTerminal, Read, Seek},
    path::PathBuf,
    sync::Arc,
};

use super::{
    decode::{self, Reader},
    memory::Memory,
    stream::Opener,
};
use crate::{bulk::Extent, os};

/// Somewhere to read cases from. Nothing is opened until its turn comes.
///
/// Its text may be UTF-8, or UTF-16 with a byte-order mark, and compressed with gzip or zstd.
pub struct Input<'a> {
    pub(super) name: String,
    pub(super) location: Location<'a>,
}

pub(super) enum Location<'a> {
    Path(PathBuf),
    Stdin,
    Bytes(&'a [u8]),
    Reader(Reader),
    Peeked(io::Result<Opened<'a>>),
}

pub(super) enum Opened<'a> {
    /// All the bytes, and where to start in them.
    Memory(Arc<dyn Memory + 'a>, usize),
    Stream(Opener),
}

impl<'a> Input<'a> {
    /// A file. It is mapped if it can be. If it is truncated while it is read, the run fails.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), location: Location::Path(path) }
    }

    /// Standard input, named `<stdin>`.
    pub fn stdin() -> Self {
        Self { name: "<stdin>".to_owned(), location: Location::Stdin }
    }

    /// Text in memory. Messages call it `name`.
    pub fn bytes(name: impl Into<String>, bytes: &'a [u8]) -> Self {
        Self { name: name.into(), location: Location::Bytes(bytes) }
    }

    /// Any reader; it needs no buffer. Messages call it `name`.
    ///
    /// It is read on a thread of its own, which a failed run does not wait for.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self { name: name.into(), location: Location::Reader(Box::new(reader)) }
    }

    /// The text, unpacked and as UTF-8, up to `most` bytes. This is for an input that holds no cases,
    /// such as a report.
    ///
    /// # Errors
    /// If it can't be opened, read or unpacked.
    pub fn read_up_to(self, most: usize) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        match self.location.open()? {
            Opened::Memory(memory, start) => {
                text.extend((*memory).as_ref().iter().skip(start).take(most))
            }
            Opened::Stream(open) => _ = open()?.take(most as u64).read_to_end(&mut text)?,
        }
        Ok(text)
    }

    /// The start of the text, which is still to be read. A fault is kept for the run to report.
    pub(crate) fn peek(&mut self) -> Vec<u8> {
        const LEN: usize = 64 << 10;
        let mut head = Vec::new();
        let opened =
            std::mem::replace(&mut self.location, Location::Stdin).open().and_then(|opened| {
                match opened {
                    Opened::Memory(ref memory, start) => {
                        head.extend((**memory).as_ref().iter().skip(start).take(LEN));
                        Ok(opened)
                    }
                    Opened::Stream(open) => {
                        let mut reader = open()?;
                        reader.by_ref().take(LEN as u64).read_to_end(&mut head)?;
                        // A terminal would go on reading after the end.
                        let rest = reader.take(if head.len() < LEN { 0 } else { u64::MAX });
                        let whole: Reader = Box::new(io::Cursor::new(head.clone()).chain(rest));
                        Ok(Opened::Stream(Box::new(|| Ok(whole))))
                    }
                }
            });
        self.location = Location::Peeked(opened);
        head
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<'a> Location<'a> {
    pub(super) fn extent(&self) -> Extent {
        let plain = |start: &[u8], len| decode::is_plain(start).then_some(Extent::Bytes(len));
        let known = match self {
            Self::Stdin if io::stdin().is_terminal() => Some(Extent::Typed),
            Self::Bytes(bytes) => plain(bytes, bytes.len() as u64),
            Self::Peeked(Ok(Opened::Memory(memory, _))) => {
                Some(Extent::Bytes((**memory).as_ref().len() as u64))
            }
            Self::Path(path) => path.metadata().ok().filter(Metadata::is_file).and_then(|file| {
                let mut start = Vec::new();
                File::open(path).ok()?.take(decode::MAGIC_LEN).read_to_end(&mut start).ok()?;
                plain(&start, file.len())
            }),
            _ => None,
        };
        known.unwrap_or(Extent::Unknown)
    }

    pub(super) fn open(self) -> io::Result<Opened<'a>> {
        match self {
            Self::Peeked(opened) => opened,
            Self::Bytes(bytes) => open_bytes(bytes),
            Self::Reader(reader) => Ok(Opened::Stream(Box::new(|| decode::decoded(reader)))),
            Self::Stdin => match os::stdin_file() {
                Some(file) => open_file(file),
                None => Self::Reader(Box::new(io::stdin())).open(),
            },
            Self::Path(path) => match fs::metadata(&path)?.file_type() {
                kind if kind.is_file() => open_file(File::open(path)?),
                kind if kind.is_dir() => Err(ErrorKind::IsADirectory.into()),
                _ => Ok(Opened::Stream(Box::new(|| streamed(File::open(path)?)))),
            },
        }
    }
}

fn open_file<'a>(mut file: File) -> io::Result<Opened<'a>> {
    /// Up to here, copying a file is quicker than mapping it.
    const SMALL: u64 = 64 << 10;
    let metadata = file.metadata()?;
    // A file that the kernel makes up as it is read has no length.
    if metadata.is_file() && metadata.len() > 0 {
        if metadata.len() <= SMALL {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            return open_bytes(bytes);
        }
        // Standard input may be partly read already, and whoever reads it next expects its end.
        let start = usize::try_from(file.stream_position()?).unwrap_or(usize::MAX);
        if let Some(map) = os::Map::new(&file)
            .ok()
            .filter(|map| map.as_ref().get(start..).is_some_and(decode::is_plain))
        {
            file.seek(io::SeekFrom::End(0))?;
            return Ok(Opened::Memory(Arc::new(map), start));
        }
    }
    Ok(Opened::Stream(Box::new(|| streamed(file))))
}

fn open_bytes<'a>(bytes: impl Memory + 'a) -> io::Result<Opened<'a>> {
    if decode::is_plain(bytes.as_ref()) {
        return Ok(Opened::Memory(Arc::new(bytes), 0));
    }
    Location::Reader(Box::new(io::Cursor::new(bytes.as_ref().to_vec()))).open()
}

fn streamed(file: File) -> io::Result<Reader> {
    os::widen_pipe(&file);
    decode::decoded(Box::new(file))
}
