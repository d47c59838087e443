//! Collects pages into row groups. The `parquet` crate frames them, and writes the footer.

use std::{
    io::{self, Write},
    sync::Arc,
};

use bytes::Bytes;
use parquet::{
    basic::{Encoding, LogicalType, Repetition, Type as Physical},
    column::writer::ColumnCloseResult,
    errors::Result,
    file::{
        metadata::{ColumnChunkMetaData, KeyValue},
        properties::WriterProperties,
        reader::{ChunkReader, Length},
        statistics::Statistics,
        writer::SerializedFileWriter,
    },
    schema::types::Type,
};

use super::page::{self, Pages};
use crate::bulk::rows::{ColumnType, Field};

pub(super) struct File {
    writer: SerializedFileWriter<Vec<u8>>,
    columns: Vec<Column>,
    /// The number of rows in the current row group.
    rows: usize,
}

struct Column {
    field: Arc<Field>,
    dictionary: Pages,
    /// The pages of the current row group. They follow the dictionary.
    pages: Pages,
    has_empty_cells: bool,
}

impl File {
    /// A row group ends with the page that reaches either limit.
    const GROUP_ROWS: usize = 1 << 19;
    const GROUP_BYTES: usize = 16 << 20;

    pub(super) fn new(fields: &[Arc<Field>]) -> io::Result<Self> {
        let types = fields.iter().map(|field| column_type(field).map(Arc::new));
        let schema = Type::group_type_builder("schema").with_fields(types.collect::<Result<_>>()?);
        let properties = WriterProperties::builder()
            .set_created_by(format!("handmill version {}", env!("CARGO_PKG_VERSION")));
        let column = |field: &Arc<Field>| {
            let dictionary = Pages::dictionary(&field.kind)?;
            let (field, pages) = (Arc::clone(field), dictionary.clone());
            Ok(Column { field, dictionary, pages, has_empty_cells: false })
        };
        Ok(Self {
            writer: SerializedFileWriter::new(
                Vec::new(),
                schema.build()?.into(),
                properties.build().into(),
            )?,
            columns: fields.iter().map(column).collect::<io::Result<_>>()?,
            rows: 0,
        })
    }

    /// Adds a page to each column. `rows` is the number of rows in it.
    pub(super) fn add(
        &mut self,
        rows: usize,
        pages: &[Pages],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.columns.iter_mut().zip(pages).for_each(|(column, page)| column.pages.append(page));
        self.rows += rows;
        let bytes: usize = self.columns.iter().map(|column| column.pages.bytes.len()).sum();
        if self.rows >= Self::GROUP_ROWS || bytes >= Self::GROUP_BYTES {
            self.end_group()?;
            self.drain(out)?;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.rows > 0 {
            self.end_group()?;
        }
        self.writer.append_key_value_metadata(self.pandas_types());
        self.writer.finish()?;
        self.drain(out)
    }

    fn drain(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.writer.flush()?;
        out.write_all(self.writer.inner())?;
        self.writer.inner_mut().clear();
        Ok(())
    }

    fn end_group(&mut self) -> Result<()> {
        let descriptors = self.writer.schema_descr().columns().to_vec();
        let mut group = self.writer.next_row_group()?;
        for (column, descriptor) in self.columns.iter_mut().zip(descriptors) {
            let Column { field, dictionary, pages, has_empty_cells } = column;
            let (encoding, codec) = page::style(&field.kind);
            let has_dictionary = !dictionary.bytes.is_empty();
            let encodings = [Encoding::RLE, encoding]
                .into_iter()
                .chain(has_dictionary.then_some(Encoding::PLAIN));
            let statistics = statistics(descriptor.physical_type(), pages);
            let metadata = ColumnChunkMetaData::builder(descriptor)
                .set_encodings(encodings.collect())
                .set_compression_codec(codec)
                .set_num_values(self.rows as i64)
                .set_total_compressed_size(pages.bytes.len() as i64)
                .set_total_uncompressed_size(pages.unpacked as i64)
                .set_dictionary_page_offset(has_dictionary.then_some(0))
                .set_data_page_offset(dictionary.bytes.len() as i64)
                .set_statistics(statistics);
            let closed = ColumnCloseResult {
                bytes_written: pages.bytes.len() as u64,
                rows_written: self.rows as u64,
                metadata: metadata.build()?,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            };
            group.append_column(&Borrowed(&pages.bytes), closed)?;

            *has_empty_cells |= pages.empty_cells > 0;
            pages.bytes.truncate(dictionary.bytes.len());
            (pages.unpacked, pages.empty_cells, pages.bounds) = (dictionary.unpacked, 0, None);
        }
        self.rows = 0;
        group.close().map(drop)
    }

    /// Without this, pandas turns integers into floats as soon as a cell is empty.
    fn pandas_types(&self) -> KeyValue {
        let with_gaps = self.columns.iter().filter(|column| column.has_empty_cells);
        let columns = with_gaps.filter_map(|Column { field, .. }| {
            let (plain, nullable) = match field.kind {
                ColumnType::Integer | ColumnType::Bounded(_) => ("int64", "Int64"),
                ColumnType::Unsigned => ("uint64", "UInt64"),
                ColumnType::Boolean => ("bool", "boolean"),
                _ => return None,
            };
            Some(serde_json::json!({
                "name": field.name, "field_name": field.name,
                "pandas_type": plain, "numpy_type": nullable, "metadata": null,
            }))
        });
        let columns: Vec<_> = columns.collect();
        let types =
            serde_json::json!({ "index_columns": [], "column_indexes": [], "columns": columns });
        KeyValue::new("pandas".to_owned(), types.to_string())
    }
}

fn column_type(field: &Field) -> Result<Type> {
    let (physical, logical) = match field.kind {
        ColumnType::Integer | ColumnType::Bounded(_) => (Physical::INT64, None),
        ColumnType::Unsigned => (Physical::INT64, Some(LogicalType::integer(64, false))),
        ColumnType::Float => (Physical::DOUBLE, None),
        ColumnType::Boolean => (Physical::BOOLEAN, None),
        ColumnType::Text | ColumnType::Set(_) | ColumnType::Names(_) => {
            (Physical::BYTE_ARRAY, Some(LogicalType::String))
        }
    };
    let builder = Type::primitive_type_builder(&field.name, physical);
    builder.with_logical_type(logical).with_repetition(Repetition::OPTIONAL).build()
}

/// Statistics let a reader skip the row groups that a query has no use for.
fn statistics(physical: Physical, pages: &Pages) -> Statistics {
    let ((least, greatest), empty) = (pages.bounds.unzip(), Some(pages.empty_cells));
    match physical {
        Physical::INT64 => Statistics::int64(least, greatest, None, empty, false),
        Physical::DOUBLE => Statistics::double(None, None, None, empty, false),
        Physical::BOOLEAN => Statistics::boolean(None, None, None, empty, false),
        _ => Statistics::byte_array(None, None, None, empty, false),
    }
}

/// Lends a column's bytes to the writer, so that their memory can be used again.
struct Borrowed<'p>(&'p [u8]);

impl Length for Borrowed<'_> {
    fn len(&self) -> u64 {
        self.0.len() as u64
    }
}

impl<'p> ChunkReader for Borrowed<'p> {
    type T = &'p [u8];

    fn get_read(&self, start: u64) -> Result<&'p [u8]> {
        Ok(&self.0[start as usize..])
    }

    fn get_bytes(&self, start: u64, len: usize) -> Result<Bytes> {
        Ok(Bytes::copy_from_slice(&self.0[start as usize..][..len]))
    }
}
