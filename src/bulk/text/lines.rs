//! Notations with a case on each line. A line ends with LF, CRLF or CR.

use std::ops::Range;

use super::{
    CASE_LIMIT, InputError,
    notation::{Notation, Reading, TopLine},
};
use crate::{
    SimdLevel,
    bulk::{Batch, Diagnostic, Flaw, error::Cause},
    symbols::Symbols,
};

/// A notation with a case on each line, and a fast path for lines of the usual width.
pub(crate) trait LineNotation: Clone + Send + 'static {
    type Case;
    type Error: std::error::Error + Send + Sync + 'static;

    /// Whether a count line above no case is more likely a bad case than a wrong count.
    const LONE_NUMBER_IS_A_BAD_CASE: bool = false;

    /// The general reader: it takes every spelling, and words every error.
    fn parse(&self, line: &[u8]) -> Result<Self::Case, Flaw<Self::Error>>;

    /// The fast path. It appends the cases of up to about `most` lines at the start of `text`, and
    /// gives the bytes that they took. It stops, without complaint, at a line that is not its own.
    fn parse_usual(
        &self,
        simd: SimdLevel,
        text: &[u8],
        cases: &mut Vec<Self::Case>,
        most: usize,
    ) -> usize;

    /// Whether an invalid line is so like a case that it can't be a title.
    fn is_nearly_a_case(&self, line: &[u8]) -> bool;

    /// The number of cases that the line announces, if it is a count line.
    fn count(&self, _line: &[u8]) -> Option<u64> {
        None
    }
}

impl<N: LineNotation> Notation for N {
    type Case = N::Case;

    fn top_line(&mut self, line: &[u8]) -> TopLine {
        let flaw = || self.parse(line).err().map(|flaw| Flaw::new(flaw.span, flaw.cause.into()));
        match self.count(line) {
            Some(count) => {
                TopLine::Count(count, flaw().filter(|_| N::LONE_NUMBER_IS_A_BAD_CASE && count > 0))
            }
            None => flaw()
                .filter(|_| !self.is_nearly_a_case(line))
                .map_or(TopLine::Data, TopLine::Title),
        }
    }

    fn cut(&mut self, text: &[u8]) -> usize {
        whole(text).len()
    }

    fn read(&self, mut text: &[u8], batch: &mut Batch<'_, N::Case>) -> Reading {
        let simd = batch.simd();
        let mut reading = Reading::default();
        while !text.is_empty() {
            let usual =
                batch.fill(|cases, most| text = &text[self.parse_usual(simd, text, cases, most)..]);
            if usual > 0 {
                reading.lines += usual as u64;
                continue;
            }

            let line = take(&mut text);
            reading.lines += 1;
            let place = Place { number: reading.lines, line };
            if line.len() > CASE_LIMIT {
                reading.stopped_by = Some(place.diagnose_line(InputError::TooLong));
                break;
            }
            if !holds_data(line) {
                continue;
            }
            match self.parse(line) {
                Ok(case) => batch.push(case),
                Err(flaw) => {
                    if !reading.reject(place, flaw, batch) {
                        break;
                    }
                }
            }
        }
        reading
    }
}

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

    pub(super) fn diagnose_line(self, cause: InputError) -> Diagnostic {
        self.diagnose(Flaw::new(0..self.line.len(), cause))
    }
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

/// The line of the case that has `index` cases before it in `text`.
pub(super) fn nth_case(mut text: &[u8], index: u64) -> Option<Place<'_>> {
    let places = (1..)
        .map_while(|number| (!text.is_empty()).then(|| Place { number, line: take(&mut text) }));
    places.filter(|place| holds_data(place.line)).nth(usize::try_from(index).ok()?)
}

/// Whether a byte only parts cards or tiles: a space, or what a spreadsheet puts around cells.
#[inline(always)]
pub(crate) fn is_separator(byte: u8) -> bool {
    static SEPARATORS: Symbols = Symbols::new(b" \t,;\"|\r\n");
    SEPARATORS.contains(byte)
}

/// Whether a line is more than separators and a comment.
pub(super) fn holds_data(line: &[u8]) -> bool {
    line.iter().find(|&&byte| !is_separator(byte)).is_some_and(|&byte| byte != b'#')
}

pub(super) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

/// Where the words of a line are: the runs between separators, up to a `#` that starts a comment.
pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].iter().position(|&byte| !is_separator(byte))?;
        end = start + line[start..].iter().take_while(|&&byte| !is_separator(byte)).count();
        (line[start] != b'#').then_some(start..end)
    })
}

/// Where a line's words are, from the first to the last.
pub(crate) fn all_words(line: &[u8]) -> Range<usize> {
    words(line).reduce(|first, last| first.start..last.end).unwrap_or(0..0)
}
