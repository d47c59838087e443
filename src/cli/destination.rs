use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use same_file::Handle;

use super::{
    exit::UsageError,
    host::{CommandOutput, Host},
    input::InputPath,
    output_file,
};
use crate::{
    bulk::{self, Cases, Compression, RowFormat},
    os,
    report::{Report, ReportFormat},
};

/// Where a command's results go.
#[derive(clap::Args, Default)]
pub struct Destination {
    /// Write to this file, which is replaced only on success; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, display_order = 90)]
    output: Option<PathBuf>,
}

impl Destination {
    /// Writes the text that `make` gives.
    pub fn text(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        make: impl FnOnce() -> Result<String>,
    ) -> Result<CommandOutput> {
        self.with_writer(host, inputs, |out| {
            let text = make()?;
            host.end_progress();
            print(text.as_bytes(), out)
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Whether the results go back to a program that embeds us.
    pub fn is_memory(&self, host: &Host<'_>) -> bool {
        host.is_embedded() && self.path().is_none()
    }

    /// Fails if Parquet would go to a terminal, or to a `.gz` or `.zst` file.
    pub fn check_binary(&self, host: &Host<'_>) -> Result<(), UsageError> {
        let refusal = match self.path() {
            Some(path) if Compression::of_path(path).is_some() => {
                "Parquet is compressed already; leave out the .gz or .zst"
            }
            None if !host.is_embedded() && io::stdout().is_terminal() => {
                "Parquet is not text; name a file with -o"
            }
            _ => return Ok(()),
        };
        Err(UsageError(refusal.to_owned()))
    }

    /// Whether the results go to a file, by name or by the shell's redirection.
    pub fn is_file(&self) -> bool {
        let stdout = || Handle::stdout().and_then(|stdout| stdout.as_file().metadata());
        self.path().is_some() || stdout().is_ok_and(|metadata| metadata.is_file())
    }

    /// Shows progress, unless rows may be going to the same terminal.
    pub fn watch<'c, C>(&self, host: &Host<'_>, cases: Cases<'c, C>) -> Cases<'c, C> {
        if !host.is_embedded() && self.is_file() { host.watch(cases) } else { cases }
    }

    /// Calls `write` to produce the output, and keeps it if that succeeds. It may not replace any of
    /// `inputs`.
    pub fn with_writer(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<CommandOutput> {
        match self.path() {
            Some(path) => output_file::write(host, path, inputs, write)?,
            None if host.is_embedded() => {
                let mut output = Vec::new();
                write(&mut output)?;
                return Ok(String::from_utf8(output).map_or_else(
                    |not_text| CommandOutput::Bytes(not_text.into_bytes()),
                    CommandOutput::Text,
                ));
            }
            None => {
                os::widen_stdout();
                write(&mut io::stdout())?;
            }
        }
        Ok(CommandOutput::Written)
    }

    /// Like [`with_writer`](Self::with_writer), for rows in a `format` that may not be text.
    pub fn with_row_writer(
        &self,
        host: &Host<'_>,
        format: RowFormat,
        inputs: &[InputPath<'_>],
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<CommandOutput> {
        if format == RowFormat::Parquet {
            self.check_binary(host)?;
        }
        Ok(match self.with_writer(host, inputs, write)? {
            CommandOutput::Text(valid_utf8) if format == RowFormat::Parquet => {
                CommandOutput::Bytes(valid_utf8.into())
            }
            output => output,
        })
    }

    /// Writes the report that `make` gives. A bad output is found before that work is done.
    pub fn report(
        &self,
        host: &Host<'_>,
        inputs: &[InputPath<'_>],
        format: Option<ReportFormat>,
        make: impl FnOnce() -> Result<Report>,
    ) -> Result<CommandOutput> {
        let mut made = None;
        if format.is_none() && self.is_memory(host) {
            return Ok(CommandOutput::Report(Box::new(make()?)));
        }
        let render = || Ok(made.insert(make()?).render(format.unwrap_or_default()));
        Ok(match (self.text(host, inputs, render)?, made) {
            (CommandOutput::Written, Some(report)) => CommandOutput::Report(Box::new(report)),
            (output, _) => output,
        })
    }
}

/// Writes a finished text in one go.
fn print(text: &[u8], mut out: impl Write) -> Result<()> {
    Ok(out.write_all(text).and_then(|()| out.flush()).map_err(bulk::Error::Write)?)
}
