//! Lines and their words. A line ends with LF, CRLF or CR.

use std::ops::Range;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::InputError;
use crate::{
    bulk::{Diagnostic, Flaw, error::Cause},
    simd::{Marks, Positions},
    symbols::Symbols,
};

/// A line and its number.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub number: u64,
    pub line: &'a [u8],
}

impl Place<'_> {
    /// The name of the input is left for the caller to fill in.
    pub(crate) fn diagnose(self, flaw: Flaw<impl Into<Cause>>) -> Diagnostic {
        let error = flaw.in_line(self.line);
        Diagnostic {
            input: String::new(),
            line: self.number,
            column: error.column,
            cause: error.cause.into(),
            text: error.text,
            context: String::from_utf8_lossy(self.line).into_owned(),
        }
    }

    /// A line that is no text at all has a better explanation than its first bad word.
    pub(super) fn diagnose_case(self, flaw: Flaw<impl Into<Cause>>) -> Diagnostic {
        if is_binary(self.line) {
            self.diagnose_line(InputError::Binary)
        } else {
            self.diagnose(flaw)
        }
    }

    pub(super) fn diagnose_line(self, cause: InputError) -> Diagnostic {
        self.diagnose(Flaw::new(0..self.line.len(), cause))
    }
}

/// Finds the line of a flaw in `text`, whose first line has `column` characters before it.
pub(crate) fn diagnose(text: &[u8], column: usize, flaw: Flaw<impl Into<Cause>>) -> Diagnostic {
    let start = memchr::memrchr2(b'\n', b'\r', &text[..flaw.span.start]).map_or(0, |end| end + 1);
    let line = take(&mut &text[start..]);
    let span = flaw.span.start - start..line.len().min(flaw.span.end - start);
    let diagnostic =
        Place { number: count(&text[..start]) + 1, line }.diagnose(Flaw::new(span, flaw.cause));
    Diagnostic { column: diagnostic.column + if start == 0 { column } else { 0 }, ..diagnostic }
}

/// The line endings in `text`.
pub(crate) fn count(text: &[u8]) -> u64 {
    struct LoneReturns;
    impl Marks for LoneReturns {
        #[inline(always)]
        fn wanted<S: Simd>(bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S> {
            bytes.simd_eq(b'\r') & next.simd_ne(b'\n')
        }
    }
    let returns = &text[memchr::memchr(b'\r', text).unwrap_or(text.len())..];
    (memchr::memchr_iter(b'\n', text).count() + Positions::<LoneReturns>::new(returns).count())
        as u64
}

/// The characters in `text`.
pub(crate) fn width(text: &[u8]) -> usize {
    String::from_utf8_lossy(text).chars().count()
}

/// Takes the first line off `text`, and gives it without its ending.
pub(crate) fn take<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let len = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let (line, rest) = text.split_at(len);
    *text = match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
    };
    line
}

/// The lines of `text` that have surely ended. A last CR may yet turn out to be half of a CRLF.
pub(super) fn whole(text: &[u8]) -> &[u8] {
    let settled = text.strip_suffix(b"\r").unwrap_or(text);
    &text[..memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |end| end + 1)]
}

/// The lines of `text`, numbered from 1.
pub(crate) fn places(mut text: &[u8]) -> impl Iterator<Item = Place<'_>> + Clone {
    (1..).map_while(move |number| {
        (!text.is_empty()).then(|| Place { number, line: take(&mut text) })
    })
}

/// What only parts cards or tiles: spaces, and what spreadsheets and lists put around them.
pub(super) const SEPARATORS: &[u8] = b" \t,;\"'[]\r\n";

/// Whether a byte is one of the [`SEPARATORS`], or the first of a no-break space.
#[inline(always)]
fn is_separator(byte: u8) -> bool {
    static SYMBOLS: Symbols = Symbols::new(SEPARATORS).and(0xc2);
    SYMBOLS.contains(byte)
}

/// Where the first word of `text` starts.
#[inline(always)]
pub(crate) fn first_word(text: &[u8]) -> Option<usize> {
    // The second byte of a no-break space also ends `♠`, so it parts nothing by itself.
    let start = text.iter().position(|&byte| !is_separator(byte) && byte != 0xa0)?;
    (text[start] != b'#' || is_spreadsheet_error(&text[start..])).then_some(start)
}

/// These look like comments, but stand where data was.
#[cold]
fn is_spreadsheet_error(word: &[u8]) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"]
        .iter()
        .any(|error| word.starts_with(error.as_bytes()))
}

/// Whether a line is more than separators and a comment.
pub(super) fn holds_data(line: &[u8]) -> bool {
    first_word(line).is_some()
}

pub(super) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

/// Where the words of a line are: the runs between separators, up to a `#` that starts a comment.
#[inline(always)]
pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + first_word(&line[end..])?;
        end = start + line[start..].iter().take_while(|&&byte| !is_separator(byte)).count();
        Some(start..end)
    })
}

/// A line without the separators around it.
pub(crate) fn trimmed(line: &[u8]) -> &[u8] {
    let start = line.iter().take_while(|&&byte| is_separator(byte)).count();
    &line[start..line.iter().rposition(|&byte| !is_separator(byte)).map_or(start, |last| last + 1)]
}

/// Where a line's words are, from the first to the last.
pub(crate) fn all_words(line: &[u8]) -> Range<usize> {
    words(line).reduce(|first, last| first.start..last.end).unwrap_or(0..0)
}

/// What editors put at the start of a file in UTF-8.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
