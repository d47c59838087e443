//! What the extension of an output asks for.

use std::{ffi::OsStr, path::Path};

use clap::{
    ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use super::exit::UsageError;
use crate::bulk::Compression;

/// The formats of a command.
pub trait Formats: Copy + Send + Sync + 'static {
    /// Each with its name.
    fn all() -> impl Iterator<Item = (Self, PossibleValue)>;

    fn named(name: &str) -> Option<Self> {
        Self::all().find(|(_, known)| known.matches(name, true)).map(|(format, _)| format)
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        let names = PossibleValuesParser::new(Self::all().map(|(_, name)| name));
        names.try_map(|name| Self::named(&name).ok_or("unknown"))
    }
}

impl<F: ValueEnum + Copy + Send + Sync + 'static> Formats for F {
    fn all() -> impl Iterator<Item = (Self, PossibleValue)> {
        F::value_variants().iter().filter_map(|&format| Some((format, format.to_possible_value()?)))
    }
}

/// The extensions that name a format of some command.
const FORMATS: &str = "csv tsv jsonl parquet json html pbn lin";

/// Extensions that promise what no command writes.
const NOT_WRITTEN: &str = "arrow feather npy npz pkl db sqlite xml pdf doc docx odt rtf \
    xls xlsx ods png jpg jpeg gif svg zip tar tgz xz bz2 lz4 zstd gzip 7z rar dup bri dlm";

/// The one of `names` that is the extension of `path`, or the one before `.gz` or `.zst`.
fn extension(path: &Path, names: &'static str) -> Option<&'static str> {
    let text = Compression::of_path(path).and(path.file_stem()).map_or(path, Path::new);
    let extension = text.extension().unwrap_or(OsStr::new(""));
    names.split(' ').find(|name| extension.eq_ignore_ascii_case(name))
}

/// Refuses an output whose name would mislead.
pub fn check(output: &Path) -> Result<(), UsageError> {
    extension(output, NOT_WRITTEN).map_or(Ok(()), |name| {
        let instead = match name {
            "pdf" => "write .html, and print that from a browser",
            _ => "see --format for what it does write",
        };
        Err(UsageError(format!("handmill does not write .{name} files; {instead}")))
    })
}

/// The format that was asked for, or else the one that the output's extension names, if any.
pub fn choose<F: Formats>(
    asked: Option<F>,
    output: Option<&Path>,
) -> Result<Option<F>, UsageError> {
    let named = output.and_then(|output| extension(output, FORMATS));
    let (None, Some(name)) = (&asked, named) else { return Ok(asked) };
    F::named(name).map(Some).ok_or_else(|| {
        let choices: Vec<_> = F::all().map(|(_, choice)| choice.get_name().to_owned()).collect();
        UsageError(format!(
            "this command does not write .{name} files: its formats are {}; name one with \
             --format, or rename the output",
            choices.join(", ")
        ))
    })
}
