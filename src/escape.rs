//! Escapes user-supplied text for terminals, CSV and TSV.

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
    // Spreadsheets in many locales split at semicolons.
    field(text, &[',', ';', '"', '\t', '\n'])
}

/// Escapes user-supplied text for a cell of TSV.
pub(crate) fn tsv_field(text: &str) -> Cow<'_, str> {
    field(text, &['"', '\t', '\n'])
}

fn field<'t>(text: &'t str, needs_quotes: &[char]) -> Cow<'t, str> {
    let mut field = Cow::from(text);
    if text.contains(char::is_control) {
        // Within quotes, tabs and line breaks are harmless.
        let is_harmless =
            |at: usize| text[at..].starts_with(['\t', '\n']) || text[at..].starts_with("\r\n");
        let spelt = text.char_indices().map(|(at, character)| {
            match character.is_control() && !is_harmless(at) {
                true => character.escape_debug().to_string(),
                false => character.to_string(),
            }
        });
        field = spelt.collect();
    }
    let is_number =
        || text.ends_with(|last: char| last.is_ascii_digit()) && text.parse::<f64>().is_ok();
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number() {
        field = format!("'{field}").into();
    }
    if text.contains(needs_quotes) {
        field = format!("\"{}\"", field.replace('"', "\"\"")).into();
    }
    field
}
