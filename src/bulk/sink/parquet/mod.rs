//! Parquet, streamed in row groups.
//!
//! Chunks end wherever threads and pipes make them, but the file may not depend on that. So the
//! rows are cut into pages by their count. A thread encodes the pages that its chunk completes, and
//! leaves the last few rows to the next.

mod encoding;
mod file;
mod page;

use std::{
    io::{self, Write},
    mem,
    ops::Range,
    sync::{Arc, Mutex},
};

use file::File;
use page::{Encoder, Pages};

use super::rows::Format;
use crate::bulk::{
    engine::OrderedWriter,
    rows::{Cells, Field, Rows},
};

pub(super) struct Parquet {
    fields: Vec<Arc<Field>>,
    unfinished: Mutex<Page>,
    file: Mutex<File>,
}

/// The rows of a page, which may come from several chunks.
#[derive(Default)]
struct Page {
    parts: Vec<(Arc<Rows>, Range<usize>)>,
    rows: usize,
    /// The total size of the cells that hold input text, which can be of any length.
    bytes: usize,
}

impl Page {
    /// A page ends with the row that reaches either limit. This many bridge hands fit one zstd
    /// block.
    const ROWS: usize = 8000;
    const BYTES: usize = 4 << 20;

    /// Takes as many rows as fit off the front of `range`, and returns whether the page is full.
    fn fill(&mut self, rows: &Arc<Rows>, range: &mut Range<usize>) -> bool {
        let mut part = range.start..range.end.min(range.start + Self::ROWS - self.rows);
        let is_full = |end| self.bytes + rows.text_len(range.start..end) >= Self::BYTES;
        if is_full(part.end) {
            part.end = (part.start + 1..part.end).find(|&end| is_full(end)).unwrap_or(part.end);
        }
        (self.rows, self.bytes) =
            (self.rows + part.len(), self.bytes + rows.text_len(part.clone()));
        range.start = part.end;
        self.parts.push((Arc::clone(rows), part));
        self.rows == Self::ROWS || self.bytes >= Self::BYTES
    }
}

/// Per-thread buffers, reused from chunk to chunk.
#[derive(Default)]
pub(super) struct Writer {
    /// The pages that the current chunk completes.
    pages: Vec<Page>,
    cells: Vec<Cells>,
    encoder: Encoder,
}

impl Parquet {
    pub(super) fn new(fields: Vec<Arc<Field>>) -> io::Result<Self> {
        Ok(Self { file: Mutex::new(File::new(&fields)?), fields, unfinished: Mutex::default() })
    }

    /// For each of the writer's pages, its number of rows and each column's part of it.
    fn encode(&self, writer: &mut Writer) -> io::Result<Vec<(usize, Vec<Pages>)>> {
        let Writer { pages, cells, encoder } = writer;
        if cells.is_empty() {
            cells.extend(self.fields.iter().map(|field| Cells::new(&field.kind)));
        }
        let encode = |page: Page| {
            let columns =
                self.fields.iter().zip(&mut *cells).enumerate().map(|(column, (field, cells))| {
                    cells.clear();
                    page.parts
                        .iter()
                        .for_each(|(rows, part)| rows.copy(column, part.clone(), cells));
                    encoder.encode(&field.kind, cells)
                });
            Ok((page.rows, columns.collect::<io::Result<_>>()?))
        };
        pages.drain(..).map(encode).collect()
    }

    fn add(&self, pages: &[(usize, Vec<Pages>)], out: &mut dyn Write) -> io::Result<()> {
        let mut file = self.file.lock().expect("turns don't overlap");
        pages.iter().try_for_each(|(rows, columns)| file.add(*rows, columns, out))
    }
}

impl Format for Parquet {
    type State = Writer;

    fn in_order(&self, writer: &mut Writer, rows: &mut Rows) {
        let unfinished = &mut *self.unfinished.lock().expect("turns don't overlap");
        let (mut range, rows) = (0..rows.len, Arc::new(rows.take()));
        while !range.is_empty() {
            if unfinished.fill(&rows, &mut range) {
                writer.pages.push(mem::take(unfinished));
            }
        }
    }

    fn write(&self, writer: &mut Writer, _: &Rows, out: OrderedWriter<'_, '_>) -> io::Result<()> {
        let pages = self.encode(writer)?;
        out.in_turn(|out| self.add(&pages, out))
    }

    fn finish(&self, out: &mut dyn Write) -> io::Result<()> {
        let last = mem::take(&mut *self.unfinished.lock().expect("the run is over"));
        let pages = Some(last).filter(|page| page.rows > 0).into_iter().collect();
        self.add(&self.encode(&mut Writer { pages, ..Writer::default() })?, out)?;
        self.file.lock().expect("the run is over").finish(out)
    }
}
