//! Opens an input as bytes in memory, a stream or an array.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, IsTerminal, Read, Seek},
    path::PathBuf,
    sync::Arc,
};

use super::{
    Array, decode,
    memory::Memory,
    projection::Projection,
    table::TableLayout,
    text_stream::{BoxedRead, TextStream},
};
use crate::{bulk::Extent, os};

pub(super) enum Location<'a> {
    Path(PathBuf),
    Stdin,
    Bytes(&'a [u8]),
    Opened(io::Result<Opened<'a>>),
}

pub(super) enum Opened<'a> {
    Memory { bytes: Arc<dyn Memory + 'a>, start: usize, table: Option<TableLayout> },
    Stream(Opener),
    Array(Arc<dyn Array + 'a>),
}

/// Opens a stream. This can block: a named pipe opens only when it gets a writer.
pub(super) type Opener = Box<dyn FnOnce(&Projection) -> io::Result<TextStream> + Send>;

impl<'a> Location<'a> {
    pub(super) fn extent(&self) -> Extent {
        let plain = |start: &[u8], len| decode::is_plain(start).then_some(Extent::Bytes(len));
        let known = match self {
            Self::Stdin if io::stdin().is_terminal() => Some(Extent::Typed),
            Self::Bytes(bytes) => plain(bytes, bytes.len() as u64),
            Self::Opened(Ok(Opened::Memory { bytes, .. })) => {
                Some(Extent::Bytes((**bytes).as_ref().len() as u64))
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
            Self::Opened(opened) => opened,
            Self::Bytes(bytes) => Ok(open_bytes(bytes)),
            Self::Stdin => match os::stdin_file() {
                Some(file) => open_file(file),
                None => Ok(streamed(Box::new(io::stdin()))),
            },
            Self::Path(path) => match fs::metadata(&path)?.file_type() {
                kind if kind.is_file() => open_file(File::open(path)?),
                kind if kind.is_dir() => Err(ErrorKind::IsADirectory.into()),
                _ => Ok(Opened::Stream(Box::new(|projection| {
                    stream_file(File::open(path)?, projection)
                }))),
            },
        }
    }
}

fn open_file<'a>(mut file: File) -> io::Result<Opened<'a>> {
    /// Up to this size, copying a file is quicker than mapping it.
    const MAX_COPY: u64 = 64 << 10;
    let metadata = file.metadata()?;
    // A virtual file, as in `/proc`, reports a length of 0.
    if metadata.is_file() && metadata.len() > 0 {
        if metadata.len() <= MAX_COPY {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            return Ok(open_bytes(bytes));
        }
        // Standard input may be partly read already, and the next process to read it must find it
        // consumed.
        let start = usize::try_from(file.stream_position()?).unwrap_or(usize::MAX);
        match os::Map::new(&file) {
            Ok(map) if map.as_ref().get(start..).is_some_and(decode::is_plain) => {
                file.seek(io::SeekFrom::End(0))?;
                return Ok(Opened::Memory { bytes: Arc::new(map), start, table: None });
            }
            #[cfg(feature = "parquet")]
            Ok(map) if start == 0 && map.as_ref().starts_with(decode::PARQUET) => {
                return Ok(Opened::Stream(Box::new(|projection| {
                    super::arrow::from_parquet(file, projection)
                })));
            }
            _ => {}
        }
    }
    Ok(Opened::Stream(Box::new(|projection| stream_file(file, projection))))
}

fn open_bytes<'a>(bytes: impl Memory + 'a) -> Opened<'a> {
    if decode::is_plain(bytes.as_ref()) {
        return Opened::Memory { bytes: Arc::new(bytes), start: 0, table: None };
    }
    streamed(Box::new(io::Cursor::new(bytes.as_ref().to_vec())))
}

pub(super) fn streamed<'a>(reader: BoxedRead) -> Opened<'a> {
    Opened::Stream(Box::new(|projection| decode::decoded(reader, projection)))
}

fn stream_file(file: File, projection: &Projection) -> io::Result<TextStream> {
    os::widen_pipe(&file);
    decode::decoded(Box::new(file), projection)
}
