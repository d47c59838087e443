//! Turns a function's keywords into a command's flags, runs it, and converts the output.

use std::{
    ffi::{CString, OsString},
    path::PathBuf,
    slice,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use handmill::{
    Stop,
    cli::{CommandOutput, Embedder, Invocation},
};
use pyo3::{
    exceptions::{PyTypeError, PyUserWarning},
    prelude::*,
    types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyString, PyTuple},
};

use crate::{cases::Cases, error, report::Report, table::Table};

/// Runs `command`. Of its `options`, `cases` and `script` are read, `files` and `words` are its arguments, and
/// the rest are its flags.
#[pyfunction]
pub fn call<'py>(command: &str, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
    let py = options.py();
    let (mut line, mut cases, mut script) = (Line::new(command), None, None);
    for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
        match name.cast::<PyString>()?.to_str()? {
            "cases" => cases = Some(Cases::new(value)?),
            "script" => script = Some(value.extract()?),
            "files" | "words" => line.add_arguments(&value)?,
            name => line.add_flag(name, &value)?,
        }
    }
    let mut embedder =
        Embedder { reports: std::mem::take(&mut line.reports), script, ..Embedder::default() };
    let invocation = line.parse().map_err(|cause| error::convert(py, &cause))?;
    if let Some(cases) = &mut cases {
        embedder.is_small = cases.is_small() && invocation.only_writes_rows();
        embedder.cases = Some(cases.input()?);
    }

    let output = match embedder.is_small {
        true => py.detach(|| invocation.run(&mut embedder)),
        false => interruptibly(py, invocation.threads(), || invocation.run(&mut embedder))?,
    };
    for note in &embedder.notes {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note.as_str())?, 2)?;
    }
    if output.is_err() && names_a_path(options.get_item("cases")?) {
        return Err(error::convert(
            py,
            &anyhow::anyhow!("this names a file or a folder; paths go in files="),
        ));
    }
    convert(py, output.map_err(|cause| error::convert(py, &cause))?, embedder.seed)
}

fn names_a_path(cases: Option<Bound<'_, PyAny>>) -> bool {
    let text = cases.and_then(|cases| cases.extract::<String>().ok());
    text.is_some_and(|text| std::path::Path::new(&text).exists())
}

fn convert(py: Python<'_>, output: CommandOutput, seed: Option<u64>) -> PyResult<Bound<'_, PyAny>> {
    Ok(match output {
        CommandOutput::Written => py.None().into_bound(py),
        CommandOutput::Table(table) => Bound::new(py, Table::of_run(table, seed))?.into_any(),
        CommandOutput::Report(report) => {
            py.import("handmill")?.call_method1("Report", (Report(*report),))?
        }
        CommandOutput::List(items) => items.into_pyobject(py)?,
        CommandOutput::Text(text) => PyString::new(py, &text).into_any(),
        CommandOutput::Bytes(bytes) => PyBytes::new(py, &bytes).into_any(),
        CommandOutput::Several(outputs) => {
            let parts: PyResult<Vec<_>> =
                outputs.into_iter().map(|output| convert(py, output, seed)).collect();
            PyTuple::new(py, parts?)?.into_any()
        }
    })
}

/// Runs `job` on threads of its own, while this one lets Python handle signals.
fn interruptibly<T: Send>(
    py: Python<'_>,
    threads: usize,
    job: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (stop, (running, ended)) = (&Stop::default(), mpsc::channel::<()>());
    py.detach(move || {
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_it_ends = running;
                stop.run(threads, job)
            })?;
            while ended.recv_timeout(Duration::from_millis(50))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?;
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            Ok(result.expect("only a signal stops the job"))
        })
    })
}

/// A command line.
struct Line<'c> {
    command: &'c str,
    flags: Vec<OsString>,
    arguments: Vec<OsString>,
    reports: Vec<handmill::report::Report>,
}

/// The last few commands. Parsing one, and compiling its system, takes longer than a thousand hands.
static RECENT: Mutex<Vec<Parsed>> = Mutex::new(Vec::new());

/// A command, its flags and arguments, and what they were parsed as.
type Parsed = (String, [Vec<OsString>; 2], Arc<Invocation>);

impl<'c> Line<'c> {
    fn new(command: &'c str) -> Self {
        Self { command, flags: Vec::new(), arguments: Vec::new(), reports: Vec::new() }
    }

    fn add_flag(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        if value.cast::<PyBool>().is_ok_and(|value| !value.is_true()) {
            return Ok(());
        }
        let flag = OsString::from(["--", &name.replace('_', "-")].concat());
        if let Ok(is_set) = value.extract::<bool>() {
            self.flags.extend(is_set.then_some(flag));
            return Ok(());
        }
        let mut add = |words: &[OsString]| {
            self.flags.push([slice::from_ref(&flag), words].concat().join(&OsString::from("=")));
            Ok(())
        };
        match value.cast::<PyDict>() {
            Ok(named) if matches!(name, "table" | "column" | "predeal") => {
                named.iter().try_for_each(|(name, value)| add(&[word(&name)?, word(&value)?]))
            }
            _ => each(value, |value| add(&[word(value)?])),
        }
    }

    fn add_arguments(&mut self, values: &Bound<'_, PyAny>) -> PyResult<()> {
        each(values, |value| {
            let report = value.cast::<Report>().ok();
            self.reports.extend(report.map(|report| report.get().0.clone()));
            self.arguments.push(if report.is_some() { "-".into() } else { word(value)? });
            Ok(())
        })
    }

    fn parse(self) -> anyhow::Result<Arc<Invocation>> {
        const MOST: usize = 16;
        let (command, words) = (self.command, [self.flags, self.arguments]);
        let mut recent = RECENT.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if let Some((.., invocation)) =
            recent.iter().find(|known| known.0 == command && known.1 == words)
        {
            return Ok(Arc::clone(invocation));
        }
        let start = ["handmill"].into_iter().chain(command.split(' ')).map(OsString::from);
        let invocation =
            Arc::new(Invocation::parse(start.chain(words.join(&OsString::from("--"))))?);
        recent.truncate(MOST - 1);
        recent.insert(0, (command.to_owned(), words, Arc::clone(&invocation)));
        Ok(invocation)
    }
}

/// Visits each item of a list or another iterable, or else the one value. An open file is one.
fn each(
    values: &Bound<'_, PyAny>,
    mut visit: impl FnMut(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let is_one = values.is_instance_of::<PyString>()
        || values.is_instance_of::<PyInt>()
        || values.is_instance_of::<PyBytes>()
        || values.is_instance_of::<PyDict>()
        || values.hasattr("read")?;
    match (!is_one).then(|| values.try_iter()) {
        Some(Ok(items)) => items.into_iter().try_for_each(|item| visit(&item?)),
        _ => visit(values),
    }
}

fn word(value: &Bound<'_, PyAny>) -> PyResult<OsString> {
    if let Ok(Ok(text)) = value.cast::<PyString>().map(|text| text.to_str()) {
        return Ok(text.into());
    }
    // Python would print 1e9 with `.0`.
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok(float.value().to_string().into());
    }
    if let Ok(integer) = value.extract::<i128>() {
        return Ok(integer.to_string().into());
    }
    value.extract::<PathBuf>().map(PathBuf::into_os_string).map_err(|_| {
        let kind = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
        PyTypeError::new_err(format!("an option is a string, a number or a path, not {kind}"))
    })
}
