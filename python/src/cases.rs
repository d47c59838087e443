//! Cases in memory. `handmill._cases` brings the rarer forms into one of these.

use arrow_array::ffi_stream::RecordBatchStreamReader;
use handmill::bulk::Input;
use pyo3::{
    prelude::*,
    types::{PyCapsule, PyList, PyString, PyTuple},
};

use crate::{
    array::Numbers,
    error::{self, CASES},
    sheet::STREAM_CAPSULE,
};

pub enum Cases<'py> {
    /// One case, or all that a file would hold.
    Text(Bound<'py, PyString>),
    Strings(Bound<'py, PyList>),
    Numbers(Numbers<'py>),
    Arrow(Bound<'py, PyCapsule>),
}

impl<'py> Cases<'py> {
    pub fn new(cases: Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(text) = cases.cast::<PyString>() {
            return Ok(Self::Text(text.clone()));
        } else if let Ok(list) = cases.cast::<PyList>()
            && list.iter().next().is_none_or(|first| first.is_instance_of::<PyString>())
        {
            return Ok(Self::Strings(list.clone()));
        } else if let Some(numbers) = Numbers::new(&cases, None)? {
            return Ok(Self::Numbers(numbers));
        }
        let simple = cases.py().import("handmill._cases")?.call_method1("simplified", (cases,))?;
        if let Ok(pair) = simple.cast::<PyTuple>() {
            let numbers = Numbers::new(&pair.get_item(0)?, pair.get_item(1)?.extract()?)?;
            return Ok(Self::Numbers(numbers.expect("it has been made an array of integers")));
        }
        Ok(match simple.cast::<PyCapsule>() {
            Ok(capsule) => Self::Arrow(capsule.clone()),
            Err(_) => Self::Strings(simple.cast_into()?),
        })
    }

    /// Whether they take less time than starting threads would, or not much more.
    pub fn is_small(&self) -> bool {
        const MOST: usize = 10_000;
        match self {
            Self::Text(text) => text.len().is_ok_and(|len| len <= 16 * MOST),
            Self::Strings(list) => list.len() <= MOST,
            Self::Numbers(numbers) => numbers.len() <= MOST,
            Self::Arrow(_) => false,
        }
    }

    pub fn input(&mut self) -> PyResult<Input<'_>> {
        Ok(match self {
            Self::Text(text) => match text.to_str() {
                Ok(file) if file.trim_end().contains(['\n', '\r']) => {
                    Input::bytes(CASES, file.as_bytes())
                }
                Ok(case) => Input::strings(CASES, [Some(case)]),
                Err(_) => Input::strings(CASES, [Some(text.to_string_lossy())]),
            },
            Self::Strings(list) => strings(list)?,
            Self::Numbers(numbers) => numbers.input(CASES),
            Self::Arrow(capsule) => {
                let stream = capsule.pointer_checked(Some(STREAM_CAPSULE))?;
                #[expect(unsafe_code)]
                // SAFETY: a capsule of this name holds a valid stream, by Arrow's PyCapsule
                // interface. The reader moves it out, and leaves the capsule nothing to release.
                let batches = unsafe { RecordBatchStreamReader::from_raw(stream.cast().as_ptr()) };
                Input::arrow(
                    CASES,
                    batches.map_err(|cause| error::convert(capsule.py(), &cause.into()))?,
                )
            }
        })
    }
}

/// Anything that is not a string is read as it prints, and so is an invalid case.
fn strings(list: &Bound<'_, PyList>) -> PyResult<Input<'static>> {
    let mut end = Ok(());
    let strings = list.iter().enumerate().map_while(|(row, item)| {
        let text = || {
            if row % (1 << 16) == (1 << 16) - 1 {
                list.py().check_signals()?;
            }
            (!item.is_none())
                .then(|| item.cast::<PyString>().cloned().or_else(|_| item.str()))
                .transpose()
        };
        text().map_err(|error| end = Err(error)).ok().map(|text| text.map(Text))
    });
    let input = Input::strings(CASES, strings);
    end.map(|()| input)
}

struct Text<'py>(Bound<'py, PyString>);

impl AsRef<str> for Text<'_> {
    fn as_ref(&self) -> &str {
        self.0.to_str().unwrap_or("\u{fffd}")
    }
}
