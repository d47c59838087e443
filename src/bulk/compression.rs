use std::{
    io::{self, Write},
    path::Path,
};

use flate2::write::GzEncoder;

use super::Error;

/// How an output is compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// For `.gz`.
    Gzip,
    /// For `.zst`.
    Zstd,
}

impl Compression {
    /// The compression that a file's last extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// Compresses what `write` writes into `out`. The bytes don't depend on how it splits its text.
    ///
    /// ```
    /// use handmill::bridge::{self, HandFormat};
    /// use handmill::{bulk::{Compression, Input}, random::Run};
    ///
    /// let mut file = Vec::new();
    /// let hands = bridge::random_hands(Run::new(1, 100));
    /// Compression::Zstd.write(&mut file, |out| bridge::write_hands(hands, HandFormat::Dotted, out))?;
    /// let hands = bridge::read_hands([Input::bytes("hands.zst", &file)]);
    /// assert_eq!(bridge::stats(hands, &bridge::System::contest())?.1.cases, 100);
    /// # Ok::<(), handmill::bulk::Error>(())
    /// ```
    ///
    /// # Errors
    /// Any error of `write`, or [`Error::Write`].
    pub fn write<T, E: From<Error>>(
        self,
        out: impl Write + Send,
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, E>,
    ) -> Result<T, E> {
        match self {
            Self::Gzip => in_blocks(
                GzEncoder::new(out, flate2::Compression::new(3)),
                write,
                GzEncoder::finish,
            ),
            Self::Zstd => {
                let mut encoder = zstd::Encoder::new(out, 3).map_err(Error::Write)?;
                encoder.include_checksum(true).map_err(Error::Write)?;
                in_blocks(encoder, write, zstd::Encoder::finish)
            }
        }
    }
}

fn in_blocks<W: Write + Send, O: Write, T, E: From<Error>>(
    encoder: W,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, E>,
    finish: impl FnOnce(W) -> io::Result<O>,
) -> Result<T, E> {
    let mut blocks = Blocks { encoder, block: Vec::new() };
    let written = write(&mut blocks)?;
    let Blocks { mut encoder, block } = blocks;
    encoder.write_all(&block).and_then(|()| finish(encoder)?.flush()).map_err(Error::Write)?;
    Ok(written)
}

/// Feeds an encoder blocks of one size, and never flushes it: either would show in its output.
struct Blocks<W> {
    encoder: W,
    block: Vec<u8>,
}

impl<W: Write> Write for Blocks<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const BLOCK: usize = 128 << 10;
        if self.block.len() == BLOCK {
            self.encoder.write_all(&self.block)?;
            self.block.clear();
        }
        self.block.write(&bytes[..bytes.len().min(BLOCK - self.block.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
