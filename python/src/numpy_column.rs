//! One column of a table as a NumPy array.

use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType,
    cast::AsArray,
    types::{Decimal128Type, Float64Type, Int64Type, UInt64Type},
};
use arrow_schema::DataType;
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyString};
use rustc_hash::FxHashMap;

/// The `len` cells of `parts`. An empty one is `None` among objects, and masked among numbers.
pub fn cells<'py>(
    py: Python<'py>,
    (data_type, len): (&DataType, usize),
    parts: impl Iterator<Item = ArrayRef> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    fn copy<T: ArrowPrimitiveType>(part: &ArrayRef, cells: &mut [T::Native]) {
        cells.copy_from_slice(part.as_primitive::<T>().values());
    }
    match data_type {
        DataType::Int64 => numbers(py, len, parts, copy::<Int64Type>),
        DataType::UInt64 => numbers(py, len, parts, copy::<UInt64Type>),
        DataType::Float64 => numbers(py, len, parts, copy::<Float64Type>),
        DataType::Boolean => numbers(py, len, parts, |part, cells| {
            cells
                .iter_mut()
                .zip(part.as_boolean().values())
                .for_each(|(cell, value)| *cell = value);
        }),
        _ => objects(py, len, parts),
    }
}

fn numbers<'py, T: Element>(
    py: Python<'py>,
    len: usize,
    parts: impl Iterator<Item = ArrayRef> + Send,
    copy: impl Fn(&ArrayRef, &mut [T]) + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let array = PyArray1::<T>::zeros(py, len, false);
    let mut writable = array.readwrite();
    let cells = writable.as_slice_mut()?;
    let mask = py.detach(move || {
        let (mut start, mut mask) = (0, Vec::new());
        for part in parts {
            copy(&part, &mut cells[start..start + part.len()]);
            if let Some(nulls) = part.nulls().filter(|nulls| nulls.null_count() > 0) {
                mask.resize(len, false);
                mask[start..]
                    .iter_mut()
                    .zip(nulls)
                    .for_each(|(is_masked, is_there)| *is_masked = !is_there);
            }
            start += part.len();
        }
        mask
    });
    drop(writable);
    if mask.is_empty() {
        return Ok(array.into_any());
    }
    py.import("numpy.ma")?.call_method1("MaskedArray", (array, PyArray1::from_vec(py, mask)))
}

/// Strings, or integers that need more than 64 bits.
fn objects<'py>(
    py: Python<'py>,
    len: usize,
    parts: impl Iterator<Item = ArrayRef>,
) -> PyResult<Bound<'py, PyAny>> {
    /// Equal values share one Python object, until a column has more than this many distinct ones.
    const MAX_SHARED: usize = 256;
    let mut objects = Vec::with_capacity(len);
    for part in parts {
        py.check_signals()?;
        let Some(texts) = part.as_string_opt::<i32>() else {
            for integer in part.as_primitive::<Decimal128Type>() {
                objects.push(integer.into_py_any(py)?);
            }
            continue;
        };
        let mut shared = FxHashMap::default();
        objects.extend(texts.iter().map(|text| {
            let Some(text) = text else { return py.None() };
            let new = || PyString::new(py, text).into_any().unbind();
            if shared.len() < MAX_SHARED {
                shared.entry(text).or_insert_with(new).clone_ref(py)
            } else {
                new()
            }
        }));
    }
    Ok(PyArray1::from_vec(py, objects).into_any())
}

/// A row of `width` booleans for each of `sets`.
pub fn sets<'py>(py: Python<'py>, width: usize, sets: &[u64]) -> PyResult<Bound<'py, PyAny>> {
    /// The eight booleans of each byte.
    static BITS: [[bool; 8]; 256] = {
        let mut bits = [[false; 8]; 256];
        let mut index = 0;
        while index < 8 * 256 {
            bits[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
            index += 1;
        }
        bits
    };
    let array = PyArray2::<bool>::zeros(py, [sets.len(), width], false);
    let mut writable = array.readwrite();
    let cells = writable.as_slice_mut()?;
    py.detach(|| {
        for (row, set) in cells.chunks_exact_mut(width).zip(sets) {
            let bits = set.to_le_bytes().map(|byte| BITS[usize::from(byte)]);
            row.copy_from_slice(&bits.as_flattened()[..width]);
        }
    });
    drop(writable);
    Ok(array.into_any())
}
