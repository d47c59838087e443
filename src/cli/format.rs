use std::path::Path;

use clap::ValueEnum;

use super::exit::{Usage, note};

/// The extensions that name a format of some command.
const EXTENSIONS: [&str; 6] = ["csv", "jsonl", "json", "html", "pbn", "lin"];

/// Extensions that promise what no command writes.
const MISLEADING: [&str; 7] = ["gz", "zst", "zip", "tsv", "xlsx", "parquet", "dup"];

/// The format that was asked for, or else the one that the output's extension names, if any.
pub fn choose<F: ValueEnum>(asked: Option<F>, output: Option<&Path>) -> Result<Option<F>, Usage> {
    let extension = output.and_then(Path::extension).unwrap_or_default();
    let among = |names: &[&'static str]| {
        names.iter().copied().find(|name| extension.eq_ignore_ascii_case(name))
    };
    if let Some(name) = among(&MISLEADING) {
        note(format_args!(
            "handmill does not write .{name} files, so this one is plain text; see --format"
        ));
    }
    let (None, Some(name)) = (&asked, among(&EXTENSIONS)) else { return Ok(asked) };
    F::from_str(name, false).map(Some).map_err(|_| {
        let choices = F::value_variants().iter().filter_map(F::to_possible_value);
        let choices: Vec<_> = choices.map(|choice| choice.get_name().to_owned()).collect();
        Usage(format!("this command does not write .{name} files: its formats are {}; name one with --format, or rename the output", choices.join(", ")))
    })
}
