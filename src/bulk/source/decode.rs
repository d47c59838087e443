//! Compressed, Parquet and UTF-16 inputs, and the kinds of file that are refused by name.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use super::{
    projection::Projection,
    text_stream::{BoxedRead, TextStream},
};

pub(super) const PARQUET: &[u8] = b"PAR1";

#[derive(Clone, Copy)]
enum Container {
    Gzip,
    Zstd,
    Parquet,
    /// What the file is, and what to do about it.
    Refused(&'static str),
}

/// The magic number of each container.
const MAGIC: [(&[u8], Container); 10] = [
    (b"\x1f\x8b", Container::Gzip),
    (b"\x28\xb5\x2f\xfd", Container::Zstd),
    // The skippable frame that `pzstd` starts with.
    (b"\x50\x2a\x4d\x18", Container::Zstd),
    (
        b"PK\x03\x04",
        Container::Refused("a zip archive or an xlsx workbook; unzip it, or save the sheet as CSV"),
    ),
    (
        b"\xd0\xcf\x11\xe0",
        Container::Refused("an xls workbook or another Office file; save the sheet as CSV"),
    ),
    (b"\xfd7zXZ", Container::Refused("compressed with xz; unpack it with `xz -dc`")),
    (b"BZh9", Container::Refused("compressed with bzip2; unpack it with `bzip2 -dc`")),
    (b"7z\xbc\xaf", Container::Refused("a 7z archive; unpack it")),
    (b"%PDF-", Container::Refused("a PDF document; ask for the boards as PBN")),
    (PARQUET, Container::Parquet),
];

/// No magic number is longer.
pub(super) const MAGIC_LEN: u64 = 5;

/// The window of `zstd --long=31`, which is the most that it writes: 2 GiB. Only as much of it is
/// used as the data fills.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };

/// Whether an input that starts like this can be read as it is.
pub(super) fn is_plain(start: &[u8]) -> bool {
    !MAGIC.iter().any(|(magic, _)| start.starts_with(magic))
        && Encoding::for_bom(start).is_none_or(|(encoding, _)| encoding == UTF_8)
}

pub(super) fn decoded(mut reader: BoxedRead, projection: &Projection) -> io::Result<TextStream> {
    // A byte at a time, because whoever has typed a short line is waiting for its answer.
    let mut start = Vec::new();
    while MAGIC.iter().any(|(magic, _)| magic.len() > start.len() && magic.starts_with(&start)) {
        if reader.by_ref().take(1).read_to_end(&mut start)? == 0 {
            return Ok(TextStream { reader: Box::new(Cursor::new(start)), table: None });
        }
    }
    let container =
        MAGIC.iter().find(|(magic, _)| *magic == start).map(|&(_, container)| container);
    let whole = Cursor::new(start).chain(reader);
    let unpacked: BoxedRead = match container {
        Some(Container::Gzip) => {
            let members = Members(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, whole))));
            Box::new(Unpacker("gzip", members))
        }
        Some(Container::Zstd) => {
            let mut decoder = zstd::Decoder::new(whole)?;
            decoder.window_log_max(ZSTD_WINDOW_LOG)?;
            Box::new(Unpacker("zstd", decoder))
        }
        Some(Container::Parquet) => return parquet(whole, projection),
        Some(Container::Refused(what)) => return Err(refusal(what)),
        None => Box::new(whole),
    };
    // Without the buffer, small reads would make the decoder drop the end of a truncated text.
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(unpacked);
    Ok(TextStream { reader: Box::new(BufReader::new(decoder)), table: None })
}

fn refusal(what: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("this is {what}"))
}

/// Parquet has its index at its end, so a stream must be read whole.
#[cfg(feature = "parquet")]
fn parquet(mut reader: impl Read, projection: &Projection) -> io::Result<TextStream> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    super::arrow::from_parquet(bytes::Bytes::from(bytes), projection)
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: impl Read, _: &Projection) -> io::Result<TextStream> {
    Err(refusal("a Parquet file, which needs the feature `parquet`"))
}

/// The members of a gzip file. Unlike `MultiGzDecoder`, this passes over the zeros that tapes and
/// some servers pad them with, as `gzip` does.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|last| GzDecoder::new(last.into_inner()));
        }
        Ok(0)
    }
}

/// Adds the name of the compression format to read errors.
struct Unpacker<R>(&'static str, R);

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explained = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!("the {} data is cut off or damaged: {error}", self.0),
            )
        };
        self.1.read(buffer).map_err(explained)
    }
}
