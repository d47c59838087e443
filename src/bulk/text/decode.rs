//! Compressed and UTF-16 inputs.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) type Reader = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1f\x8b";
const ZSTD: &[u8] = b"\x28\xb5\x2f\xfd";
/// The skippable frame that `pzstd` starts with.
const PZSTD: &[u8] = b"\x50\x2a\x4d\x18";
const MAGIC: [&[u8]; 3] = [GZIP, ZSTD, PZSTD];

/// Whether an input that starts like this can be read as it is.
pub(super) fn is_plain(start: &[u8]) -> bool {
    !MAGIC.iter().any(|magic| start.starts_with(magic))
        && Encoding::for_bom(start).is_none_or(|(encoding, _)| encoding == UTF_8)
}

pub(super) fn decoded(mut reader: Reader) -> io::Result<Reader> {
    // A byte at a time, because whoever has typed a short line is waiting for its answer.
    let mut start = Vec::new();
    while MAGIC.iter().any(|magic| magic.len() > start.len() && magic.starts_with(&start)) {
        if reader.by_ref().take(1).read_to_end(&mut start)? == 0 {
            return Ok(Box::new(Cursor::new(start)));
        }
    }
    let whole = Cursor::new(start.clone()).chain(reader);
    let unpacked: Reader = match start.as_slice() {
        GZIP => Box::new(Unpacker("gzip", flate2::read::MultiGzDecoder::new(whole))),
        ZSTD | PZSTD => Box::new(Unpacker("zstd", zstd::Decoder::new(whole)?)),
        _ => Box::new(whole),
    };
    // Read a few bytes at a time, the decoder would drop the end of a text that is cut off.
    Ok(Box::new(BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).build(unpacked),
    )))
}

/// Says which layer an error comes from.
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
