//! The native half of the Python package. It converts, and leaves every rule to `handmill::cli`.

mod array;
mod call;
mod cases;
mod error;
mod numpy_column;
mod report;
mod sheet;
mod table;

use pyo3::prelude::*;

/// It keeps memory in huge pages. With the system's allocator, page faults take a third of the time
/// of filling a table.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{call::call, report::Report, sheet::stream, table::Table};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line as the `handmill` command would, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| handmill::cli::main(args))
    }
}
