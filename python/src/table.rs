use std::{collections::HashMap, sync::Arc};

use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator};
use arrow_ipc::{reader::StreamReader, writer::StreamWriter};
use arrow_schema::{ArrowError, SchemaRef};
use handmill::bulk;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::{
    exceptions::{PyKeyError, PyValueError},
    prelude::*,
    types::{PyBytes, PyCapsule},
};

use crate::{numpy_column, sheet};

/// Rows, stored by column.
///
/// `table["name"]` is a NumPy array. Text is an array of objects, with `None` for an empty cell.
/// Numbers are a masked array if a cell is empty. A set of tiles is a boolean array `(N, 34)`.
///
/// `pyarrow.table`, `polars.DataFrame` and DuckDB take a table as it is. There and in `to_pandas`,
/// its columns are those of handmill's Parquet files.
///
/// >>> from handmill import mahjong
/// >>> table = mahjong.shanten(["1112345678999m", "147m258p369s1234z"], useful=True)
/// >>> len(table), table["shanten"].tolist(), table["useful"].shape
/// (2, [0, 6], (2, 34))
#[derive(Debug)]
#[pyclass(frozen, mapping, module = "handmill")]
pub struct Table {
    rows: Arc<Rows>,
    /// The seed of random cases, or `None`.
    #[pyo3(get)]
    seed: Option<u64>,
}

#[derive(Debug)]
enum Rows {
    OfRun(bulk::Table),
    /// The rows of a report, or of a pickle. `sets` is keyed by column index.
    Batches {
        schema: SchemaRef,
        batches: Vec<RecordBatch>,
        sets: HashMap<usize, (usize, Vec<u64>)>,
    },
}

type PickledSets<A> = HashMap<usize, (usize, A)>;

impl Table {
    pub fn of_run(table: bulk::Table, seed: Option<u64>) -> Self {
        Self { rows: Arc::new(Rows::OfRun(table)), seed }
    }

    pub fn of_batches(schema: SchemaRef, batches: Vec<RecordBatch>) -> Self {
        Self { rows: Arc::new(Rows::Batches { schema, batches, sets: HashMap::new() }), seed: None }
    }

    fn index(&self, name: &str) -> PyResult<usize> {
        let columns = self.columns();
        let index = columns.iter().position(|column| *column == name);
        index.ok_or_else(|| {
            PyKeyError::new_err(format!("no column {name:?}; there are {}", columns.join(", ")))
        })
    }
}

#[pymethods]
impl Table {
    fn __len__(&self) -> usize {
        match &*self.rows {
            Rows::OfRun(table) => table.len(),
            Rows::Batches { batches, .. } => batches.iter().map(RecordBatch::num_rows).sum(),
        }
    }

    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<&str> {
        match &*self.rows {
            Rows::OfRun(table) => table.columns().collect(),
            Rows::Batches { schema, .. } => {
                schema.fields().iter().map(|field| field.name().as_str()).collect()
            }
        }
    }

    fn __contains__(&self, name: &str) -> bool {
        self.columns().contains(&name)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        match self.rows.sets(self.index(name)?) {
            Some((width, sets)) => numpy_column::sets(py, width, &sets),
            None => self._cells(py, name, None),
        }
    }

    /// A column's cells, or only the first `most`, with sets as text.
    #[pyo3(signature = (name, most = None))]
    fn _cells<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        most: Option<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (column, len) = (self.index(name)?, self.__len__().min(most.unwrap_or(usize::MAX)));
        let mut left = len;
        let parts = (0..).map_while(move |batch| {
            let part = (left > 0).then(|| self.rows.array(batch, column))??;
            let part = part.slice(0, part.len().min(left));
            left -= part.len();
            Some(part)
        });
        numpy_column::cells(py, (&self.rows.data_type(column), len), parts)
    }

    /// The table as a pandas `DataFrame`. Integers stay integers where cells are empty.
    fn to_pandas<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("handmill._tables")?.call_method1("to_pandas", (slf,))
    }

    fn __repr__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("handmill._tables")?.call_method1("preview", (slf,))
    }

    /// Arrow's interface lets us ignore the schema that is asked for.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let (rows, _) = (Arc::clone(&self.rows), requested_schema);
        let batches = (0..).map_while(move |batch| rows.batch(batch)).map(Ok);
        sheet::capsule(py, RecordBatchIterator::new(batches, self.rows.schema()))
    }

    #[new]
    fn unpickle(
        stream: &[u8],
        sets: PickledSets<PyReadonlyArray1<'_, u64>>,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let reader = StreamReader::try_new(stream, None).map_err(damaged)?;
        let (schema, batches) =
            (reader.schema(), reader.collect::<Result<_, _>>().map_err(damaged)?);
        let sets = sets
            .into_iter()
            .map(|(column, (width, sets))| (column, (width, sets.as_array().to_vec())));
        Ok(Self { rows: Arc::new(Rows::Batches { schema, batches, sets: sets.collect() }), seed })
    }

    #[expect(clippy::type_complexity, reason = "these are the arguments of `unpickle`")]
    fn __getnewargs__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyBytes>, PickledSets<Bound<'py, PyArray1<u64>>>, Option<u64>)> {
        let mut writer = StreamWriter::try_new(Vec::new(), &self.rows.schema()).map_err(damaged)?;
        for batch in (0..).map_while(|batch| py.detach(|| self.rows.batch(batch))) {
            py.check_signals()?;
            writer.write(&batch).map_err(damaged)?;
        }
        let sets = (0..self.columns().len()).filter_map(|column| {
            let (width, sets) = self.rows.sets(column)?;
            Some((column, (width, PyArray1::from_vec(py, sets))))
        });
        Ok((PyBytes::new(py, &writer.into_inner().map_err(damaged)?), sets.collect(), self.seed))
    }
}

fn damaged(cause: ArrowError) -> PyErr {
    PyValueError::new_err(format!("this is no pickled table: {cause}"))
}

impl Rows {
    fn schema(&self) -> SchemaRef {
        match self {
            Self::OfRun(table) => table.schema(),
            Self::Batches { schema, .. } => Arc::clone(schema),
        }
    }

    fn data_type(&self, column: usize) -> arrow_schema::DataType {
        self.schema().field(column).data_type().clone()
    }

    fn batch(&self, batch: usize) -> Option<RecordBatch> {
        match self {
            Self::OfRun(table) => table.batch(batch),
            Self::Batches { batches, .. } => batches.get(batch).cloned(),
        }
    }

    fn array(&self, batch: usize, column: usize) -> Option<ArrayRef> {
        match self {
            Self::OfRun(table) => table.array(batch, column),
            Self::Batches { batches, .. } => Some(Arc::clone(batches.get(batch)?.column(column))),
        }
    }

    fn sets(&self, column: usize) -> Option<(usize, Vec<u64>)> {
        match self {
            Self::OfRun(table) => table.sets(column),
            Self::Batches { sets, .. } => sets.get(&column).cloned(),
        }
    }
}
