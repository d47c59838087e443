//! Arrow streams for Python, and from the columns of a dict or a pandas frame.

use std::{ffi::CStr, sync::Arc};

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray, RecordBatch,
    RecordBatchIterator, RecordBatchReader, UInt64Array, ffi_stream::FFI_ArrowArrayStream,
};
use numpy::{Element, PyReadonlyArray1};
use pyo3::{
    prelude::*,
    types::{PyCapsule, PyList},
};

use crate::error;

/// The name of a capsule that holds an `ArrowArrayStream`.
pub const STREAM_CAPSULE: &CStr = c"arrow_array_stream";

pub fn capsule(
    py: Python<'_>,
    batches: impl RecordBatchReader + Send + 'static,
) -> PyResult<Bound<'_, PyCapsule>> {
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), STREAM_CAPSULE)
}

/// The stream of some named columns, each a masked array or a list.
#[pyfunction]
pub fn stream<'py>(
    py: Python<'py>,
    columns: Vec<(String, Bound<'py, PyAny>)>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let arrays = columns.iter().map(|(name, cells)| Ok((name, array(cells)?, true)));
    let batch = RecordBatch::try_from_iter_with_nullable(arrays.collect::<PyResult<Vec<_>>>()?);
    let batch = batch.map_err(|cause| error::convert(py, &cause.into()))?;
    capsule(py, RecordBatchIterator::new([Ok(batch.clone())], batch.schema()))
}

fn array(cells: &Bound<'_, PyAny>) -> PyResult<ArrayRef> {
    cells.py().check_signals()?;
    if let Ok(list) = cells.cast::<PyList>() {
        let texts = list.iter().map(|cell| (!cell.is_none()).then(|| cell.to_string()));
        return Ok(Arc::new(LargeStringArray::from_iter(texts)));
    }
    fn masked<T: Element + Copy, A: FromIterator<Option<T>> + arrow_array::Array + 'static>(
        cells: &Bound<'_, PyAny>,
    ) -> PyResult<ArrayRef> {
        let numbers: PyReadonlyArray1<'_, T> = cells.getattr("data")?.extract()?;
        let missing: PyReadonlyArray1<'_, bool> = cells.getattr("mask")?.extract()?;
        let cells = numbers.as_array().into_iter().zip(missing.as_array());
        Ok(Arc::new(A::from_iter(
            cells.map(|(&number, is_missing)| (!is_missing).then_some(number)),
        )))
    }
    masked::<i64, Int64Array>(cells)
        .or_else(|_| masked::<u64, UInt64Array>(cells))
        .or_else(|_| masked::<f64, Float64Array>(cells))
        .or_else(|_| masked::<bool, BooleanArray>(cells))
}
