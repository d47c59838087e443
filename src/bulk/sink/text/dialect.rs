//! The punctuation of each format that is text.

use std::{borrow::Cow, sync::Arc};

use crate::{Printable, bulk::rows::Field, escape};

pub(in crate::bulk::sink) struct Dialect {
    pub(super) header: String,
    /// One for each column.
    pub(super) frames: Vec<Frame>,
    pub(super) row_end: &'static str,
    /// What stands around every text.
    pub(super) quote: &'static str,
    pub(super) escape: fn(&str) -> Cow<'_, str>,
    pub(super) float: fn(f64) -> String,
}

/// What stands around a cell, or in its place.
#[derive(Default)]
pub(super) struct Frame {
    pub before: String,
    pub after: String,
    pub empty: String,
}

/// Whether no dialect would change any part of `text`.
#[inline]
pub(super) fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & is_plain_byte(byte))
}

/// Like [`is_plain`] for one cell, in which a sign matters only at the start.
#[inline]
pub(super) fn is_plain_cell(cell: &[u8]) -> bool {
    let is_plain = |byte: u8| is_plain_byte(byte) | matches!(byte, b'+' | b'-');
    cell.first().is_none_or(u8::is_ascii_alphanumeric)
        && cell.iter().fold(true, |all, &byte| all & is_plain(byte))
}

#[inline]
fn is_plain_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'.' | b':' | b'_' | b'/')
}

impl Dialect {
    /// CSV or TSV.
    pub(in crate::bulk::sink) fn separated(fields: &[Arc<Field>], separator: char) -> Self {
        let escape = if separator == ',' { escape::csv_field } else { escape::tsv_field };
        let names: Vec<_> = fields.iter().map(|field| escape(&field.name)).collect();
        let frame = |column| {
            let before = if column == 0 { String::new() } else { separator.into() };
            Frame { empty: before.clone(), before, after: String::new() }
        };
        Self {
            header: names.join(&separator.to_string()) + "\n",
            frames: (0..fields.len()).map(frame).collect(),
            row_end: "\n",
            quote: "",
            escape,
            float: |float| format!("{float:?}"),
        }
    }

    pub(in crate::bulk::sink) fn json_lines(fields: &[Arc<Field>]) -> Self {
        fn escape(text: &str) -> Cow<'_, str> {
            let quoted = serde_json::Value::from(text).to_string();
            quoted[1..quoted.len() - 1].to_owned().into()
        }
        let frame = |(column, field): (usize, &Arc<Field>)| {
            let before =
                format!("{}\"{}\":", if column == 0 { '{' } else { ',' }, escape(&field.name));
            Frame { empty: format!("{before}null"), before, after: String::new() }
        };
        Self {
            header: String::new(),
            frames: fields.iter().enumerate().map(frame).collect(),
            row_end: "}\n",
            quote: "\"",
            escape,
            float: |float| serde_json::Value::from(float).to_string(),
        }
    }

    /// The columns after `case` are [phrases](crate::bulk::Sentence::new). A tab follows each of
    /// those before it.
    pub(in crate::bulk::sink) fn sentences(fields: &[Arc<Field>], start: &str) -> Self {
        let case = fields.iter().position(|field| field.name == "case").unwrap_or_default();
        let kept = (0..case).map(|_| Frame {
            after: "\t".to_owned(),
            empty: "\t".to_owned(),
            ..Frame::default()
        });
        let phrases = fields[case + 1..].iter().map(|field| {
            let (before, after) = field.name.rsplit_once("{}").unwrap_or((&field.name, ""));
            let [before, after] = [before, after].map(|words| Printable(words).to_string());
            Frame { before, after, empty: String::new() }
        });
        let number = Frame { before: start.to_owned(), ..Frame::default() };
        Self {
            header: String::new(),
            frames: kept.chain([number]).chain(phrases).collect(),
            row_end: "\n",
            quote: "",
            escape: |text| Printable(text).to_string().into(),
            float: |float| float.to_string(),
        }
    }
}
