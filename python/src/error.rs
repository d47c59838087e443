//! The exception for each error.

use std::io::{self, ErrorKind};

use handmill::bulk::Error;
use pyo3::{exceptions::PyOSError, prelude::*};

/// What messages and reports call the cases in memory.
pub const CASES: &str = "<cases>";

pub fn convert(py: Python<'_>, error: &anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    let system_error = match error.downcast_ref() {
        Some(Error::Read { cause, .. } | Error::Write(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    if let Some(cause) = system_error {
        match (cause.raw_os_error(), cause.kind()) {
            // Python picks the subclass by the number.
            (Some(number), _) if cfg!(unix) => return PyOSError::new_err((number, message)),
            (Some(_), kind) | (_, kind @ ErrorKind::IsADirectory) => {
                return io::Error::new(kind, message).into();
            }
            _ => {}
        }
    }
    let made = py.import("handmill._errors").and_then(|errors| match error.downcast_ref() {
        Some(Error::Invalid(place)) if place.is_in_table && place.input == CASES => {
            let (_, cause) =
                message.split_once(&format!("row {}: ", place.line)).unwrap_or_default();
            errors.call_method1("in_row", (place.line - 1, cause))
        }
        Some(Error::Invalid(place)) => {
            errors.call_method1("in_file", (&place.input, place.line, &message))
        }
        _ if error.is::<clap::Error>() => errors.call_method1("in_keywords", (&message,)),
        _ => errors.call_method1("InputError", (&message,)),
    });
    made.map_or_else(|failure| failure, PyErr::from_value)
}
