//! NumPy arrays of any integer type and layout, read in place.

use std::ops::{BitOr, Range};

use handmill::bulk::{Array, Input};
use numpy::{
    Element, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods,
    ndarray::{ArrayView2, s},
};
use pyo3::prelude::*;

/// An array of integers, and which of them are masked.
pub struct Numbers<'py> {
    numbers: Box<dyn AnyIntegers + 'py>,
    missing: Option<PyReadonlyArray2<'py, bool>>,
}

impl<'py> Numbers<'py> {
    /// `None` unless it is a plain, aligned array of integers with two dimensions.
    pub fn new(
        array: &Bound<'py, PyAny>,
        missing: Option<PyReadonlyArray2<'py, bool>>,
    ) -> PyResult<Option<Self>> {
        let is_plain = array.cast_exact::<PyUntypedArray>().is_ok_and(|array| array.is_aligned());
        macro_rules! try_each {
            ($($integer:ty),*) => {$(
                if is_plain && let Ok(array) = array.cast::<PyArray2<$integer>>() {
                    return Ok(Some(Self { numbers: Box::new(array.try_readonly()?), missing }));
                }
            )*};
        }
        try_each!(u8, i64, i8, i32, i16, u16, u32, u64);
        Ok(None)
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn input(&self, name: &str) -> Input<'_> {
        self.numbers.input(name, self.missing.as_ref().map(PyReadonlyArray2::as_array))
    }
}

trait Integer: Element + bytemuck::Pod + Into<i128> + BitOr<Output = Self> {}

impl<T: Element + bytemuck::Pod + Into<i128> + BitOr<Output = T>> Integer for T {}

/// An array of any one of those types.
trait AnyIntegers {
    fn len(&self) -> usize;

    fn input<'a>(&'a self, name: &str, missing: Option<ArrayView2<'a, bool>>) -> Input<'a>;
}

impl<T: Integer> AnyIntegers for PyReadonlyArray2<'_, T> {
    fn len(&self) -> usize {
        self.shape()[0]
    }

    fn input<'a>(&'a self, name: &str, missing: Option<ArrayView2<'a, bool>>) -> Input<'a> {
        Input::array(name, View { numbers: self.as_array(), missing })
    }
}

struct View<'a, T> {
    numbers: ArrayView2<'a, T>,
    missing: Option<ArrayView2<'a, bool>>,
}

impl<T: Integer> Array for View<'_, T> {
    fn shape(&self) -> [usize; 2] {
        self.numbers.dim().into()
    }

    fn get(&self, row: usize, column: usize) -> Option<i128> {
        let is_there = self.missing.is_none_or(|missing| !missing[[row, column]]);
        is_there.then(|| self.numbers[[row, column]].into())
    }

    fn bytes<'s>(&'s self, rows: Range<usize>, bytes: &'s mut Vec<u8>) -> &'s [u8] {
        let (numbers, width) = (self.numbers.slice(s![rows.clone(), ..]), self.numbers.ncols());
        if let (1, None, Some(numbers)) = (size_of::<T>(), self.missing, numbers.to_slice()) {
            return bytemuck::cast_slice(numbers);
        }
        bytes.resize(numbers.len(), 0);
        if let Some(numbers) = numbers.as_slice() {
            narrow(numbers, bytes);
        } else if numbers.strides()[1] == 1 {
            let rows = numbers.rows().into_iter().filter_map(|row| row.to_slice());
            rows.zip(bytes.chunks_mut(width)).for_each(|(row, bytes)| narrow(row, bytes));
        } else {
            for (column, numbers) in numbers.columns().into_iter().enumerate() {
                let bytes = bytes[column..].iter_mut().step_by(width);
                bytes.zip(numbers).for_each(|(byte, &number)| *byte = saturated(number));
            }
        }
        if let Some(missing) = self.missing {
            let cells = bytes.iter_mut().zip(missing.slice(s![rows, ..]));
            cells.filter(|(_, is_missing)| **is_missing).for_each(|(byte, _)| *byte = u8::MAX);
        }
        bytes
    }
}

/// Truncating every number is quicker than checking each. Their bitwise OR shows whether any was
/// too large.
fn narrow<T: Integer>(numbers: &[T], bytes: &mut [u8]) {
    let Some(mut all) = numbers.first().copied() else { return };
    for (byte, &number) in bytes.iter_mut().zip(numbers) {
        (*byte, all) = (number.into() as u8, all | number);
    }
    if u8::try_from(all.into()).is_err() {
        bytes.iter_mut().zip(numbers).for_each(|(byte, &number)| *byte = saturated(number));
    }
}

fn saturated(number: impl Into<i128>) -> u8 {
    u8::try_from(number.into()).unwrap_or(u8::MAX)
}
