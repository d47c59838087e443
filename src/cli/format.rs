use std::path::Path;

use clap::ValueEnum;

use super::exit::Usage;

/// The extensions that name a format of some command.
const EXTENSIONS: [&str; 6] = ["csv", "jsonl", "json", "html", "pbn", "lin"];

/// The format that was asked for, or else the one that the output's extension names, if any.
pub fn choose<F: ValueEnum>(asked: Option<F>, output: Option<&Path>) -> Result<Option<F>, Usage> {
    let extension = output.and_then(Path::extension);
    let named = extension.and_then(|extension| {
        EXTENSIONS.into_iter().find(|name| extension.eq_ignore_ascii_case(name))
    });
    let (None, Some(name)) = (&asked, named) else { return Ok(asked) };
    F::from_str(name, false).map(Some).map_err(|_| {
        let choices = F::value_variants().iter().filter_map(F::to_possible_value);
        let choices: Vec<_> = choices.map(|choice| choice.get_name().to_owned()).collect();
        Usage(format!("this command does not write .{name} files: its formats are {}; name one with --format, or rename the output", choices.join(", ")))
    })
}
