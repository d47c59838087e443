//! Rows that stay in memory.

use std::{
    fmt, io,
    sync::{Arc, Mutex},
};

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray, UInt64Array,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Schema, SchemaRef};

use super::rows::{Format, Tabulation};
use crate::bulk::{
    Analysis, Cases, Error, Summary,
    rows::{Cells, ColumnType, Field, Rows, Texts, Values},
};

/// The rows of a run. They are stored compactly, and become Arrow's arrays on demand, with the
/// columns and types of [Parquet](super::RowFormat::Parquet).
///
/// ```
/// use handmill::{bulk::Input, mahjong};
///
/// let hands = mahjong::read_hands([Input::path("data/tiles.txt")]);
/// let (table, _) = hands.table(&mahjong::Distances::default())?;
/// let batch = table.batches().next().unwrap();
/// assert_eq!((table.len(), batch["shanten"].len()), (3, 3));
/// # Ok::<(), handmill::bulk::Error>(())
/// ```
pub struct Table {
    fields: Vec<Arc<Field>>,
    chunks: Vec<Rows>,
}

impl<C> Cases<'_, C> {
    /// A row for each outcome of `analysis`, in order.
    ///
    /// # Errors
    /// At the first input that can't be read or is invalid, and if two columns have one name.
    pub fn table<A: Analysis<Case = C>>(self, analysis: &A) -> Result<(Table, Summary), Error> {
        let run = Tabulation::new(self, analysis, analysis.columns(), false)?;
        let (fields, chunks) = (run.fields(), Mutex::default());
        let summary = run.run(&chunks, &mut io::sink())?;
        Ok((Table { fields, chunks: chunks.into_inner().expect("the run is over") }, summary))
    }
}

impl Format for Mutex<Vec<Rows>> {
    type State = ();

    fn in_order(&self, (): &mut (), rows: &mut Rows) {
        if rows.len > 0 {
            self.lock().expect("turns don't overlap").push(rows.take());
        }
    }
}

impl Table {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.chunks.iter().map(|rows| rows.len).sum()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The names of the columns.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }

    /// The names and types of the columns.
    pub fn schema(&self) -> SchemaRef {
        let field = |field: &Arc<Field>| {
            arrow_schema::Field::new(&field.name, data_type(&field.kind), true)
        };
        Arc::new(Schema::new(self.fields.iter().map(field).collect::<Vec<_>>()))
    }

    /// All the rows, a few thousand at a time.
    pub fn batches(&self) -> impl Iterator<Item = RecordBatch> {
        (0..).map_while(|batch| self.batch(batch))
    }

    /// One of the [batches](Self::batches).
    pub fn batch(&self, batch: usize) -> Option<RecordBatch> {
        let columns = (0..self.fields.len()).map(|column| self.array(batch, column));
        RecordBatch::try_new(self.schema(), columns.collect::<Option<_>>()?).ok()
    }

    /// For a column of sets, such as `useful`: how many members they can have, and for each row a
    /// bit for each that it has.
    pub fn sets(&self, column: usize) -> Option<(usize, Vec<u64>)> {
        let ColumnType::Set(width) = self.fields.get(column)?.kind else { return None };
        let mut sets = Vec::with_capacity(self.len());
        for rows in &self.chunks {
            let Values::Unrendered(values) = &rows.columns[column] else { return None };
            values.members(rows.len, &mut sets);
        }
        Some((width, sets))
    }

    /// One column of one of the [batches](Self::batches).
    pub fn array(&self, batch: usize, column: usize) -> Option<ArrayRef> {
        let (rows, kind) = (self.chunks.get(batch)?, &self.fields.get(column)?.kind);
        let mut cells = Cells::new(kind);
        rows.copy(column, 0..rows.len, &mut cells);
        Some(match (cells, kind) {
            (Cells::Integers(cells), ColumnType::Unsigned) => Arc::new(UInt64Array::from_iter(
                cells.iter().map(|cell| cell.map(i64::cast_unsigned)),
            )),
            (Cells::Integers(cells), _) => integers(&cells, |cell| *cell),
            (Cells::Floats(cells), _) => Arc::new(Float64Array::from(cells)),
            (Cells::Texts(texts), _) => strings(&texts),
            (Cells::Codes(codes), ColumnType::Bounded(range)) => integers(&codes, |&code| {
                (code < kind.codes()).then(|| range.start + i64::from(code))
            }),
            (Cells::Codes(codes), ColumnType::Names(names)) => {
                let mut texts = Texts::default();
                texts.push_names(names, &codes);
                strings(&texts)
            }
            (Cells::Codes(codes), _) => Arc::new(BooleanArray::from_iter(
                codes.iter().map(|&code| (code < 2).then_some(code == 1)),
            )),
        })
    }
}

#[inline(always)]
fn integers<T>(cells: &[T], integer: impl Fn(&T) -> Option<i64>) -> ArrayRef {
    let values: Vec<_> = cells.iter().map(|cell| integer(cell).unwrap_or(0)).collect();
    let has_gaps = cells.iter().fold(false, |any, cell| any | integer(cell).is_none());
    let gaps = has_gaps.then(|| cells.iter().map(|cell| integer(cell).is_some()).collect());
    Arc::new(Int64Array::new(values.into(), gaps))
}

fn strings(texts: &Texts) -> ArrayRef {
    let is_there = |row| texts.gaps().get(row) != Some(&true);
    let gaps = (!texts.gaps().is_empty()).then(|| (0..texts.len()).map(is_there).collect());
    let ends = OffsetBuffer::from_lengths(texts.lengths());
    Arc::new(StringArray::new(ends, texts.text().as_bytes().into(), gaps))
}

fn data_type(kind: &ColumnType) -> DataType {
    match kind {
        ColumnType::Integer | ColumnType::Bounded(_) => DataType::Int64,
        ColumnType::Unsigned => DataType::UInt64,
        ColumnType::Float => DataType::Float64,
        ColumnType::Boolean => DataType::Boolean,
        ColumnType::Text | ColumnType::Set(_) | ColumnType::Names(_) => DataType::Utf8,
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<_> = self.columns().collect();
        f.debug_struct("Table").field("len", &self.len()).field("columns", &columns).finish()
    }
}
