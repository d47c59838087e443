//! Turns Arrow's record batches, and so Parquet, into lines.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Read, Write},
    panic::{self, AssertUnwindSafe},
};

use arrow_array::{
    Array, ArrowPrimitiveType, PrimitiveArray, RecordBatchReader, cast::AsArray, downcast_integer,
    downcast_temporal_array, types,
};
use arrow_schema::{DataType, Schema};
use parquet::{
    arrow::{
        ProjectionMask,
        arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder},
    },
    file::{metadata::ParquetMetaData, reader::ChunkReader},
};

use super::{
    columns::Header,
    projection::Projection,
    table::{self, TableLayout},
    text_stream::TextStream,
};
use crate::{Printable, bulk::ColumnType};

/// The columns in `projection`, as lines of text.
pub(super) fn from_batches(
    batches: Box<dyn RecordBatchReader + Send>,
    projection: &Projection,
) -> io::Result<TextStream> {
    let (table, columns) = choose(&batches.schema(), projection)?;
    Ok(Lines::text(batches, table, columns))
}

/// Like [`from_batches`] for a Parquet file. Other columns are not unpacked.
pub(super) fn from_parquet(
    file: impl ChunkReader + 'static,
    projection: &Projection,
) -> io::Result<TextStream> {
    const ROWS: usize = 16 << 10;
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let metadata = guarded(|| ArrowReaderMetadata::load(&file, options))?;
    if guarded(|| is_joined(&file, metadata.metadata()))? {
        let cause = "these are several Parquet files end to end; name each instead of joining them";
        return Err(io::Error::new(ErrorKind::InvalidData, cause));
    }
    let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata);
    let (table, columns) = choose(builder.schema(), projection)?;
    let mut unpacked = columns.clone();
    unpacked.sort_unstable();
    unpacked.dedup();
    let columns = columns.iter().map(|column| unpacked.partition_point(|other| other < column));
    let mask = ProjectionMask::roots(builder.parquet_schema(), unpacked.iter().copied());
    let batches = guarded(|| builder.with_projection(mask).with_batch_size(ROWS).build())?;
    Ok(Lines::text(Box::new(batches), table, columns.collect()))
}

/// Whether another file starts after the pages that the footer lists. In files that were joined with
/// `cat`, the last footer may fit the first file, and the rows of the others would be lost.
fn is_joined(file: &impl ChunkReader, metadata: &ParquetMetaData) -> parquet::errors::Result<bool> {
    /// Far more than the indices and the footer of a file take.
    const MAX: u64 = 64 << 20;
    let columns = metadata.row_groups().iter().flat_map(|group| group.columns());
    let ends = columns.map(|column| {
        let start = column.dictionary_page_offset().unwrap_or(column.data_page_offset());
        start.saturating_add(column.compressed_size()).cast_unsigned()
    });
    let end = ends.max().unwrap_or(0).min(file.len());
    let rest = file.get_bytes(end, (file.len() - end).min(MAX) as usize)?;
    Ok(memchr::memmem::find(&rest, b"\0PAR1PAR1").is_some())
}

/// The `parquet` crate has an error for most damaged files, and a panic for the rest.
fn guarded<T, E: Display>(read: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(read)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(cause)) => cause.to_string(),
        Err(_) => "it is not valid".to_owned(),
    };
    let message = format!("the table is cut off or damaged: {}", Printable(&cause));
    Err(io::Error::new(ErrorKind::InvalidData, message))
}

/// The layout of the lines, and the index in `schema` of each of their columns.
fn choose(schema: &Schema, projection: &Projection) -> io::Result<(TableLayout, Vec<usize>)> {
    let invalid = |cause| io::Error::new(ErrorKind::InvalidData, cause);
    let fields = schema.fields();
    let header = Header::named(fields.iter().map(|field| field.name().clone()).collect());
    let (table, columns) = if fields.len() == 1 && fields[0].name().is_empty() {
        (TableLayout::SingleColumn, vec![0])
    } else {
        let kept = header.positions(&projection.keep).map_err(|cause| invalid(cause.into()))?;
        let read = (projection.columns)(&header).map_err(|cause| invalid(cause.into()))?;
        let table = TableLayout::Sheet {
            kept: kept.iter().map(|&column| kind(fields[column].data_type())).collect(),
            names: read.iter().map(|&column| fields[column].name().clone()).collect(),
        };
        (table, [kept, read].concat())
    };
    let is_unreadable = |field: &&arrow_schema::FieldRef| {
        cell_writer(&arrow_array::new_empty_array(field.data_type())).is_none()
    };
    match columns.iter().map(|&column| &fields[column]).find(is_unreadable) {
        None => Ok((table, columns)),
        Some(field) => {
            let (name, kind) = (Printable(field.name()), field.data_type().to_string());
            let cause = format!(
                "the column `{name}` is a {}, which is neither text nor a number",
                Printable(&kind)
            );
            Err(invalid(Box::<dyn std::error::Error + Send + Sync>::from(cause)))
        }
    }
}

fn kind(data_type: &DataType) -> ColumnType {
    match data_type {
        DataType::Dictionary(_, values) => kind(values),
        DataType::UInt64 => ColumnType::Unsigned,
        DataType::Boolean => ColumnType::Boolean,
        _ if data_type.is_integer() => ColumnType::Integer,
        _ if data_type.is_floating() => ColumnType::Float,
        _ => ColumnType::Text,
    }
}

/// Appends the text of a row's cell, which is not null.
type CellWriter<'a> = Box<dyn Fn(usize, &mut Vec<u8>) + 'a>;

fn cell_writer(array: &dyn Array) -> Option<CellWriter<'_>> {
    fn bytes<'a>(cell: impl Fn(usize) -> &'a [u8] + 'a) -> CellWriter<'a> {
        Box::new(move |row, lines| lines.extend_from_slice(cell(row)))
    }
    /// Older writers store text as binary. Anything else, such as a UUID, is written in
    /// hexadecimal.
    fn binary<'a>(cell: impl Fn(usize) -> &'a [u8] + 'a, may_be_text: bool) -> CellWriter<'a> {
        Box::new(move |row, lines| match cell(row) {
            text if may_be_text && str::from_utf8(text).is_ok() => lines.extend(text),
            bytes => bytes.iter().for_each(|byte| _ = write!(lines, "{byte:02x}")),
        })
    }
    fn shown<'a, T: Display>(cell: impl Fn(usize) -> T + 'a) -> CellWriter<'a> {
        Box::new(move |row, lines| _ = write!(lines, "{}", cell(row)))
    }
    fn integer<T: ArrowPrimitiveType<Native: itoa::Integer>>(
        array: &PrimitiveArray<T>,
    ) -> CellWriter<'_> {
        Box::new(|row, lines| lines.extend(itoa::Buffer::new().format(array.value(row)).as_bytes()))
    }
    macro_rules! integer {
        ($type:ty) => {
            integer(array.as_primitive::<$type>())
        };
    }
    macro_rules! cells {
        ($write_cell:ident, $array:expr, |$typed:ident, $row:ident| $cell:expr $(, $more:expr)?) => {{
            let $typed = $array;
            $write_cell(move |$row| $cell $(, $more)?)
        }};
    }
    Some(downcast_integer! {
        array.data_type() => (integer),
        DataType::Null => Box::new(|_, _| {}),
        DataType::Utf8 => cells!(bytes, array.as_string::<i32>(), |all, row| all.value(row).as_bytes()),
        DataType::LargeUtf8 => cells!(bytes, array.as_string::<i64>(), |all, row| all.value(row).as_bytes()),
        DataType::Utf8View => cells!(bytes, array.as_string_view(), |all, row| all.value(row).as_bytes()),
        DataType::Binary => cells!(binary, array.as_binary::<i32>(), |all, row| all.value(row), true),
        DataType::LargeBinary => cells!(binary, array.as_binary::<i64>(), |all, row| all.value(row), true),
        DataType::BinaryView => cells!(binary, array.as_binary_view(), |all, row| all.value(row), true),
        DataType::FixedSizeBinary(_) => cells!(binary, array.as_fixed_size_binary(), |all, row| all.value(row), false),
        DataType::Boolean => cells!(shown, array.as_boolean(), |all, row| all.value(row)),
        DataType::Float32 => cells!(shown, array.as_primitive::<types::Float32Type>(), |all, row| f64::from(all.value(row))),
        DataType::Float64 => cells!(shown, array.as_primitive::<types::Float64Type>(), |all, row| all.value(row)),
        DataType::Decimal128(..) => cells!(shown, array.as_primitive::<types::Decimal128Type>(), |all, row| all.value_as_string(row)),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let write_cell = cell_writer(dictionary.values())?;
            let keys = if dictionary.values().is_empty() { Vec::new() } else { dictionary.normalized_keys() };
            Box::new(move |row, lines| keys.get(row).into_iter().for_each(|&key| write_cell(key, lines)))
        }
        _ => return time_writer(array),
    })
}

/// As in ISO 8601. A time with a zone is stored, and written, in UTC.
fn time_writer(array: &dyn Array) -> Option<CellWriter<'_>> {
    let format = match array.data_type() {
        DataType::Date32 | DataType::Date64 => "%F",
        DataType::Timestamp(_, None) => "%FT%T%.f",
        DataType::Timestamp(_, Some(_)) => "%FT%T%.fZ",
        _ => return None,
    };
    downcast_temporal_array! {
        array => Some(Box::new(move |row, lines| {
            let _a_vector_takes_anything = match array.value_as_datetime(row) {
                Some(time) => write!(lines, "{}", time.format(format)),
                None => write!(lines, "{}", array.value(row)),
            };
        })),
        _ => None,
    }
}

/// The text of a table, made a few rows at a time.
struct Lines {
    batches: Box<dyn RecordBatchReader + Send>,
    table: TableLayout,
    columns: Vec<usize>,
    /// What is left of the current batch.
    rest: Option<arrow_array::RecordBatch>,
    lines: io::Cursor<Vec<u8>>,
}

impl Lines {
    const ROWS: usize = 16 << 10;

    fn text(
        batches: Box<dyn RecordBatchReader + Send>,
        table: TableLayout,
        columns: Vec<usize>,
    ) -> TextStream {
        let (rest, lines) = Default::default();
        let lines = Self { batches, table: table.clone(), columns, rest, lines };
        TextStream { reader: Box::new(lines), table: Some(table) }
    }

    /// Returns `false` at the end of the table.
    fn refill(&mut self) -> io::Result<bool> {
        let batch = match self.rest.take() {
            Some(rest) => Some(rest),
            None => guarded(|| self.batches.next().transpose())?,
        };
        let Some(batch) = batch else { return Ok(false) };
        let len = batch.num_rows().min(Self::ROWS);
        self.rest = (len < batch.num_rows()).then(|| batch.slice(len, batch.num_rows() - len));

        let arrays: Vec<_> =
            self.columns.iter().map(|&column| batch.column(column).slice(0, len)).collect();
        let columns: Vec<_> = arrays
            .iter()
            .filter_map(|array| Some((array.logical_nulls(), cell_writer(array)?)))
            .collect();
        self.lines.set_position(0);
        let lines = self.lines.get_mut();
        lines.clear();
        for row in 0..len {
            for (column, (nulls, write_cell)) in columns.iter().enumerate() {
                let (start, is_there) =
                    (lines.len(), nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)));
                if is_there {
                    write_cell(row, lines);
                }
                let TableLayout::Sheet { kept, .. } = &self.table else {
                    table::end_case(lines, start);
                    continue;
                };
                if is_there {
                    table::end_cell(lines, start, column < kept.len());
                }
                lines.push(if column + 1 < columns.len() { b'\t' } else { b'\n' });
            }
        }
        if let TableLayout::SingleColumn = self.table {
            table::into_lines(lines);
        }
        Ok(true)
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.lines.read(buffer)?;
            if len > 0 || buffer.is_empty() || !self.refill()? {
                return Ok(len);
            }
        }
    }
}
