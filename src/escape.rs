//! Keeps users' text text, wherever it is written.

use std::{borrow::Cow, fmt};

/// Users' text, with whatever a terminal would obey spelt out as an escape.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\\' | '\'' | '"' => write!(f, "{character}"),
            _ => write!(f, "{}", character.escape_debug()),
        })
    }
}

/// A CSV field that a spreadsheet shows as text and never runs as a formula.
pub(crate) fn csv_field(text: &str) -> Cow<'_, str> {
    let mut field = Cow::from(text);
    if text.contains(char::is_control) {
        field = Printable(text).to_string().into();
    }
    if text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err() {
        field = format!("'{field}").into();
    }
    // Spreadsheets in many locales split at semicolons.
    if text.contains([',', ';', '"']) {
        field = format!("\"{}\"", field.replace('"', "\"\"")).into();
    }
    field
}
