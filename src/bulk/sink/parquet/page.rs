//! Turns some cells of a column into a page.

use std::io;

use parquet::{
    basic::{CompressionCodec, Encoding},
    column::page::{CompressedPage, Page as RawPage, PageWriter},
    file::writer::{SerializedPageWriter, TrackedWrite},
};
use zstd::{bulk::Compressor, zstd_safe::CParameter};

use super::encoding;
use crate::bulk::rows::{Buffer, Cells, ColumnType};

/// Pages of one column, end to end with their headers.
#[derive(Clone, Default)]
pub(super) struct Pages {
    pub bytes: Vec<u8>,
    /// The bytes that they would take without compression.
    pub unpacked: usize,
    pub empty_cells: u64,
    /// The least and the greatest, in a column of integers.
    pub bounds: Option<(i64, i64)>,
}

impl Pages {
    pub(super) fn append(&mut self, other: &Self) {
        self.bytes.extend(&other.bytes);
        self.unpacked += other.unpacked;
        self.empty_cells += other.empty_cells;
        let both = self.bounds.into_iter().chain(other.bounds);
        self.bounds = both.reduce(|ours, theirs| (ours.0.min(theirs.0), ours.1.max(theirs.1)));
    }

    fn new(page: RawPage, unpacked: usize) -> io::Result<Self> {
        let mut bytes = TrackedWrite::new(Vec::with_capacity(page.buffer().len() + 64));
        let written = SerializedPageWriter::new(&mut bytes)
            .write_page(CompressedPage::new(page, unpacked))?;
        Ok(Self {
            bytes: bytes.into_inner()?,
            unpacked: written.uncompressed_size,
            ..Self::default()
        })
    }

    /// The page that lists the values of a column's codes, or nothing.
    pub(super) fn dictionary(kind: &ColumnType) -> io::Result<Self> {
        let values: Vec<Vec<u8>> = match kind {
            ColumnType::Bounded(range) => {
                range.clone().map(|number| number.to_le_bytes().into()).collect()
            }
            ColumnType::Names(names) => {
                let with_len =
                    |name: &String| [&(name.len() as u32).to_le_bytes(), name.as_bytes()].concat();
                names.iter().map(with_len).collect()
            }
            _ => return Ok(Self::default()),
        };
        let (buf, num_values) = (bytes::Bytes::from(values.concat()), values.len() as u32);
        let len = buf.len();
        Self::new(
            RawPage::DictionaryPage {
                buf,
                num_values,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            },
            len,
        )
    }
}

/// How a column's pages are written. Only text gains from compression.
pub(super) fn style(kind: &ColumnType) -> (Encoding, CompressionCodec) {
    use CompressionCodec::{UNCOMPRESSED, ZSTD};
    match kind {
        ColumnType::Integer | ColumnType::Unsigned => (Encoding::DELTA_BINARY_PACKED, UNCOMPRESSED),
        ColumnType::Float | ColumnType::Boolean => (Encoding::PLAIN, UNCOMPRESSED),
        ColumnType::Bounded(_) | ColumnType::Names(_) => (Encoding::RLE_DICTIONARY, UNCOMPRESSED),
        ColumnType::Text | ColumnType::Set(_) => (Encoding::DELTA_LENGTH_BYTE_ARRAY, ZSTD),
    }
}

/// Per-thread buffers, reused from page to page.
#[derive(Default)]
pub(super) struct Encoder {
    /// Parquet's definition levels: 1 for each cell with a value. Empty if every cell has one.
    levels: Vec<u16>,
    integers: Vec<i64>,
    body: Buffer,
    page: Buffer,
    zstd: Option<Compressor<'static>>,
}

impl Encoder {
    /// Encodes `cells` as a page, and may overwrite them.
    pub(super) fn encode(&mut self, kind: &ColumnType, cells: &mut Cells) -> io::Result<Pages> {
        let (len, (encoding, codec)) = (cells.len(), style(kind));
        self.levels.clear();
        self.integers.clear();
        let bounds = self.write_values(kind, cells);

        self.levels.resize(len, 1);
        encoding::hybrid(&self.levels, 1, &mut self.page);
        let levels = self.page.take().to_vec();
        let text = if let Cells::Texts(texts) = cells { texts.text().as_bytes() } else { &[] };
        for part in [&(levels.len() as u32).to_le_bytes(), &levels[..], self.body.take(), text] {
            self.page.extend(part);
        }
        let unpacked = self.page.take();
        let packed = match (codec, &mut self.zstd) {
            (CompressionCodec::ZSTD, Some(zstd)) => zstd.compress(unpacked)?,
            (CompressionCodec::ZSTD, none) => none.insert(compressor()?).compress(unpacked)?,
            _ => unpacked.to_vec(),
        };
        let page = RawPage::DataPage {
            buf: packed.into(),
            num_values: len as u32,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let empty_cells =
            len as u64 - u64::from(self.levels.iter().map(|&level| u32::from(level)).sum::<u32>());
        Ok(Pages { empty_cells, bounds, ..Pages::new(page, unpacked.len())? })
    }

    /// Writes the non-empty cells to the body (for texts, only their lengths), and records which
    /// cells are empty. Returns their bounds.
    fn write_values(&mut self, kind: &ColumnType, cells: &mut Cells) -> Option<(i64, i64)> {
        let Self { levels, integers, body, .. } = self;
        match cells {
            Cells::Integers(cells) => {
                integers.extend(cells.iter().map(|cell| cell.unwrap_or(0)));
                if cells.contains(&None) {
                    levels.extend(cells.iter().map(|cell| u16::from(cell.is_some())));
                    *integers = cells.iter().flatten().copied().collect();
                }
                encoding::deltas(integers, body);
                bounds(integers).filter(|_| *kind == ColumnType::Integer)
            }
            Cells::Floats(cells) => {
                levels.extend(cells.iter().map(|cell| u16::from(cell.is_some())));
                cells.iter().flatten().for_each(|float| body.extend(&float.to_le_bytes()));
                None
            }
            Cells::Texts(texts) => {
                levels.extend(texts.gaps().iter().map(|&is_empty| u16::from(!is_empty)));
                if levels.is_empty() {
                    integers.extend(texts.lengths().map(|len| len as i64));
                } else if levels.len() < texts.len() || levels.contains(&1) {
                    integers.extend(texts.iter().flatten().map(|text| text.len() as i64));
                }
                encoding::deltas(integers, body);
                None
            }
            Cells::Codes(codes) => {
                let count = kind.codes();
                if bounds(codes).is_some_and(|(_, greatest)| greatest >= count) {
                    levels.extend(codes.iter().map(|&code| u16::from(code < count)));
                    codes.retain(|&code| code < count);
                }
                if *kind == ColumnType::Boolean {
                    encoding::packed(codes, 1, body);
                    return None;
                }
                let width = (u16::BITS - count.saturating_sub(1).leading_zeros()).max(1) as u8;
                body.extend(&[width]);
                encoding::hybrid(codes, width, body);
                let ColumnType::Bounded(range) = kind else { return None };
                bounds(codes).map(|bounds| {
                    (range.start + i64::from(bounds.0), range.start + i64::from(bounds.1))
                })
            }
        }
    }
}

fn bounds<T: Copy + Ord>(values: &[T]) -> Option<(T, T)> {
    let &first = values.first()?;
    Some(
        values
            .iter()
            .fold((first, first), |(least, most), &value| (least.min(value), most.max(value))),
    )
}

/// Random cards and tiles have few letters but hardly any repeats. So this searches only briefly
/// for repeats, and leaves the work to zstd's Huffman codes.
fn compressor() -> io::Result<Compressor<'static>> {
    let mut zstd = Compressor::new(1)?;
    zstd.set_parameter(CParameter::MinMatch(7))?;
    zstd.set_parameter(CParameter::HashLog(6))?;
    Ok(zstd)
}
